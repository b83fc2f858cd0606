import { createReadStream, fstatSync } from "node:fs";
import type { Readable } from "node:stream";
import type { GivenFile } from "../../checkout/work/given-files.ts";
import { isSystemError, SetupError } from "../../env/failure.ts";
import { tell } from "../../env/output.ts";
import { MIB } from "../../evidence/code/texts.ts";
import { decodeText } from "../../text/decode.ts";

const STDIN = "-";
/** A hearing starts with a limited number of exhibits. This leaves room for a diff, and for a file that `--context` names. */
const MAX_FILES = 8;
const WHY_UNREAD: Record<string, string> = {
  ENOENT: "does not exist. Check the path, which starts from the working directory.",
  EISDIR: "is a folder. Give --file each file, or name the folder in --context.",
};

/** A program that starts Court gives it a socket, which it may never close. A shell gives a pipe or a file. */
export function isPiped(): boolean {
  const input = fstatSync(0);
  return input.isFIFO() || input.isFile();
}

async function readText(name: string, stream: Readable): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    for await (const chunk of stream) {
      chunks.push(chunk);
      size += chunk.length;
      if (size > MIB) throw new SetupError(`${name} is over 1 MB. Give only the part that the question is about.`);
    }
  } catch (error) {
    if (!isSystemError(error)) throw error;
    const why = WHY_UNREAD[error.code ?? ""] ?? `cannot be read (${error.code}). Check the path and its permissions.`;
    throw new SetupError(`${name} ${why}`);
  }
  const text = decodeText(Buffer.concat(chunks));
  if (text.includes("\0")) throw new SetupError(`${name} is binary, and models read only text. Give it as text.`);
  return text;
}

/** What `--file` names, and what a shell pipes in. Throws one line with the fix. */
export async function readGiven(named: string[] = []): Promise<GivenFile[]> {
  const paths = [...new Set(isPiped() ? [...named, STDIN] : named)];
  if (named.length > MAX_FILES) throw new SetupError(`--file takes ${MAX_FILES} files at most. Join some of them.`);
  const files: GivenFile[] = [];
  for (const path of paths) {
    const isStdin = path === STDIN;
    if (isStdin) tell("Reading standard input to its end, as an exhibit. If it is not for Court, add </dev/null.");
    const name = isStdin ? "Standard input" : path;
    const text = await readText(name, isStdin ? process.stdin : createReadStream(path));
    if (text.trim()) files.push(isStdin ? { text } : { path, text });
    else if (named.includes(path)) throw new SetupError(`${name} is empty. Give --file a text to read.`);
    else tell("Warning: standard input was empty.");
  }
  return files;
}
