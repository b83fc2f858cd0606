import { existsSync } from "node:fs";
import { join } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { structuredPatch } from "diff";
import { Git } from "../../checkout/git.ts";
import { issueForm } from "../../commands/form.ts";
import { CONFIG_PATHS } from "../../config/load.ts";
import { CONFIG_TEMPLATE, parseConfig, type RepoConfig } from "../../config/parse.ts";
import { ARGUED_FORMATS } from "../../debate/formats.ts";
import { findFolder } from "../../decisions/find-folder.ts";
import { print } from "../../env/output.ts";
import type { Confirm } from "../terminal/prompt.ts";
import { keepCopy, readText, shownPath, writeText } from "./files.ts";
import { isUnedited, stamped, withOwnValues, withoutStamp } from "./unedited.ts";
import { WORKFLOW_PATH } from "./workflow.ts";

const FORM_PATH = ".github/ISSUE_TEMPLATE/debate.yml";
const USUAL_RECORDS = "docs/decisions";
const RECORDS_IN_TEMPLATE = /^# decisions:\n# {3}path: \S+/m;

interface Placement {
  path: string;
  text: string;
  /** The texts that this Court may have written there. */
  templates: string[];
}

function changes(from: string, to: string): string | undefined {
  const { hunks } = structuredPatch("", "", `${from.trimEnd()}\n`, to, "", "", { context: 2 });
  if (!hunks.some(({ lines }) => lines.some((line) => line.startsWith("+")))) return undefined;
  return stripVTControlCharacters(hunks.map(({ lines }) => lines.join("\n")).join("\n...\n"));
}

/** Writes a file, but asks before it replaces one that someone has edited. False if that one still lacks lines. */
async function place({ path, text, templates }: Placement, confirm: Confirm): Promise<boolean> {
  const [shown, found] = [shownPath(path), readText(path)];
  if (found === text) {
    print(`${shown} is up to date.`);
    return true;
  }
  if (found?.trim() && !isUnedited(found, templates)) {
    // The first line is the stamp, which tells whether this very text was the one that they edited.
    const isUpgrade = found.split("\n", 1)[0] !== text.split("\n", 1)[0];
    const own = withoutStamp(found);
    const lacking = changes(own, withOwnValues(own, withoutStamp(text), isUpgrade));
    const advice = "Add the lines marked +. Of those marked -, keep the ones that are your own";
    if (lacking) print(`\n${shown} has been edited. ${advice}:\n\n${lacking}\n`);
    if (!(await confirm(`Overwrite ${shown}, and lose its edits?`))) {
      print(`Kept ${shown}. --force overwrites it and every other edited file, but keeps a copy of the config.`);
      return !lacking;
    }
  }
  writeText(path, text);
  print(`${found === undefined ? "Wrote" : "Updated"} ${shown}.`);
  return true;
}

export function placeWorkflow(root: string, text: string, confirm: Confirm): Promise<boolean> {
  return place({ path: join(root, WORKFLOW_PATH), text: stamped(text), templates: [text] }, confirm);
}

export function placeForm(root: string, { rules }: RepoConfig, confirm: Confirm): Promise<boolean> {
  const text = issueForm(rules.defaults.format);
  return place({ path: join(root, FORM_PATH), text, templates: ARGUED_FORMATS.map(issueForm) }, confirm);
}

function recordsLines(folder: string): string {
  return `decisions:\n  path: ${/^[a-z][\w/-]*$/i.test(folder) ? folder : JSON.stringify(folder)}`;
}

function namesFolder(config: string, folder: string): boolean {
  const parsed = parseConfig(CONFIG_PATHS[0], Buffer.from(config));
  return !("refused" in parsed) && parsed.rules.decisionsPath === folder;
}

/** The folder of records that the repo already keeps, if a config can name it. */
export async function chooseRecordsFolder(root: string): Promise<string> {
  const listed = await new Git(root).text(["ls-files", "-z", "--cached", "--others", "--exclude-standard"]);
  const own = await findFolder({ paths: listed?.split("\0") ?? [], read: async (path) => readText(join(root, path)) });
  return own && namesFolder(recordsLines(own), own) ? own : USUAL_RECORDS;
}

/** `records` is the folder for `decisions.path`. False if the config does not name it in the end. */
export async function placeConfig(
  root: string,
  { records, force }: { records?: string; force?: boolean },
  confirm: Confirm,
): Promise<boolean> {
  // A new court.yml would hide an existing court.yaml.
  const path = join(root, CONFIG_PATHS.find((each) => existsSync(join(root, each))) ?? CONFIG_PATHS[0]);
  const text = records ? CONFIG_TEMPLATE.replace(RECORDS_IN_TEMPLATE, () => recordsLines(records)) : CONFIG_TEMPLATE;
  const templates = [text, CONFIG_TEMPLATE];
  const [shown, found] = [shownPath(path), readText(path)];
  if (!found?.trim() || isUnedited(found, templates)) return place({ path, text, templates }, confirm);
  if (force) {
    const copy = keepCopy(path);
    writeText(path, text);
    print(`Overwrote ${shown}, so its settings, deciders included, are back at their defaults. Yours are in ${copy}.`);
    return true;
  }

  // A config is meant to be edited, so only a setting that was asked for is worth a question.
  const lacksFolder = records !== undefined && !namesFolder(found, records);
  if (lacksFolder) {
    print(`\n${shown} has been edited. Add these lines to it:\n\n${recordsLines(records)}\n`);
    const extended = `${found.trimEnd()}\n\n${recordsLines(records)}\n`;
    if (namesFolder(extended, records) && (await confirm("Add them now?"))) {
      writeText(path, extended);
      print(`Updated ${shown}.`);
      return true;
    }
  }
  print(`Kept ${shown}. --force overwrites it. It keeps a copy beside it.`);
  return !lacksFolder;
}
