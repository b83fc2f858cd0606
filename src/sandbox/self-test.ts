import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { chmodSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { VARIABLES } from "./command-line.ts";
import { SandboxError } from "./failure.ts";
import type { Ending } from "./launch.ts";

const EXPECTED = new Set([...Object.keys(VARIABLES), "PATH", "PWD", "OLDPWD", "SHLVL", "_"]);

/** Throws unless a command in the sandbox fails to reach a file, the variables and a listener of this process. */
export async function testSandbox(run: (command: string) => Promise<Ending>): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), "court-sandbox-"));
  const listener = createServer((socket) => socket.destroy());
  try {
    const [file, word] = [join(folder, "outside"), randomUUID()];
    writeFileSync(file, word);
    // Open to every user, so that only the sandbox can be what keeps it out.
    chmodSync(folder, 0o755);
    chmodSync(file, 0o666);
    await once(listener.listen(0, "127.0.0.1"), "listening");
    const { port } = listener.address() as AddressInfo;
    const { output } = await run(`exec 2>/dev/null
      file='${file.replaceAll("'", "'\\''")}'
      cat "$file"; echo >>"$file"
      (: <>/dev/tcp/127.0.0.1/${port}) && echo connected
      cat /proc/[0-9]*/environ | tr '\\0' '\\n' | sed -n 's/=.*/=/p' | sort -u
      echo finished`);

    const names = output.match(/^.+(?==$)/gm) ?? [];
    const faults = [
      output.includes(word) && "read a file outside it",
      readFileSync(file, "utf8") !== word && "wrote to a file outside it",
      output.includes("connected\n") && "reached a port of this machine",
      names.some((name) => !EXPECTED.has(name)) && "saw variables from outside it",
      !(names.length > 0 && output.endsWith("finished\n")) && "did not finish",
    ].filter(Boolean);
    if (faults.length > 0) {
      throw new SandboxError(
        `The sandbox failed its test: a command in it ${faults.join(", and ")}. Check that \`bwrap\` on PATH is your distribution's bubblewrap.`,
      );
    }
  } finally {
    listener.close();
    rmSync(folder, { recursive: true, force: true });
  }
}
