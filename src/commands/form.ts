import { dump } from "js-yaml";
import type { Motion } from "../debate/rules/opening.ts";
import type { AskedSettings } from "../debate/settings.ts";
import { allowedValues, type SettingKey } from "../debate/typed-settings.ts";
import { cleanLine, cleanText } from "../text/clean.ts";
import type { Instruction, Mistake } from "./instruction.ts";
import { isBlank, joinLines, type Line, splitLines } from "./lines.ts";
import { isMistaken } from "./mistakes.ts";
import { holdsVersus, readOptions } from "./options.ts";
import { takeInstructions } from "./parse.ts";
import { readSettings } from "./read-opening.ts";
import { maskCode } from "./words.ts";

interface Field {
  key: SettingKey | "options";
  type: "dropdown" | "input";
  label: string;
  description: string;
}

const CONTEXT = "Context";
const FORMAT = "Debate format";
const NO_RESPONSE = "_No response_";

/** Only the format has a default. Any other that is left alone leaves the choice to the repo's config. */
const FIELDS: readonly Field[] = [
  {
    key: "format",
    type: "dropdown",
    label: FORMAT,
    description:
      "In a hearing, house models argue the options from the code and rule. A roundtable seats 2 to 10. A duel has two sides and three fixed rounds.",
  },
  {
    key: "options",
    type: "input",
    label: "Options to argue",
    description: "Hearing only, such as yarn vs pnpm vs npm.",
  },
  {
    key: "mode",
    type: "dropdown",
    label: "Who decides",
    description: "Roundtable only: the moderator, or (hybrid) the seats' votes.",
  },
  { key: "rounds", type: "input", label: "Rounds", description: "Roundtable only: 1 to 10." },
  {
    key: "pace",
    type: "dropdown",
    label: "Pace",
    description: "Auto runs straight through. Guided waits for you after each round.",
  },
  { key: "turn_timeout_sec", type: "input", label: "Time for a turn", description: "Such as 90m or 2d." },
  { key: "join", type: "dropdown", label: "Who may join", description: "Anyone, or only those you invite." },
  { key: "language", type: "input", label: "Language", description: "The language to debate in." },
  {
    key: "supersedes",
    type: "input",
    label: "Decision to supersede",
    description: "An earlier debate's number, or the path of a decision record.",
  },
];

/** The text of the issue form's file. `format` comes first in its list, and is chosen at the start. */
export function issueForm(format: string = "hearing"): string {
  const choices = (key: SettingKey): object =>
    key === "format"
      ? { options: [...new Set([format, ...allowedValues(key)])], default: 0 }
      : { options: allowedValues(key) };
  const form = {
    name: "Hearing or debate",
    description: "Get a ruling that is argued from the code, or hold a duel or a roundtable",
    labels: ["court"],
    body: [
      { type: "markdown", attributes: { value: "Write the question as the title. Everything below is optional." } },
      {
        type: "textarea",
        id: "description",
        attributes: { label: CONTEXT, description: "Background, constraints, and the files or issues to read." },
      },
      ...FIELDS.map(({ key, type, label, description }) => ({
        type,
        id: key,
        attributes: { label, description, ...(type === "dropdown" && key !== "options" && choices(key)) },
      })),
    ],
  };
  return dump(form, { lineWidth: 120 });
}

export interface ParsedIssue {
  fromForm: boolean;
  motion: Motion;
  /** A field of the form that could not be read. The motion then has no settings. */
  mistake?: Mistake;
  instructions: Instruction[];
}

/** `given` are settings from a command. They stand in for the form's answers, readable or not. */
export function parseIssue(title: string, body: string | null, given: AskedSettings = {}): ParsedIssue {
  const question = cleanLine(title);
  const lines = splitLines(body ?? "");
  const end = endOfContext(lines);
  // Of a form, only the context can hold commands, and their text must not run on into the next field.
  const { instructions, rest } = takeInstructions(lines.slice(0, end));
  if (end === undefined) {
    const description = cleanText(joinLines(rest));
    return { fromForm: false, motion: { question, description, settings: {} }, instructions };
  }
  const form = readFields(cleanText(joinLines(rest.slice(1))), cleanText(joinLines(lines.slice(end))));
  const settings = readSettings(form.answers.filter(([key]) => given[key] === undefined));
  const motion = {
    question,
    description: form.description,
    settings: {},
    ...(form.options && { options: form.options }),
  };
  if (isMistaken(settings)) return { fromForm: true, motion, mistake: settings.mistake, instructions };
  return { fromForm: true, motion: { ...motion, settings }, instructions };
}

/** However an editor has spaced it. */
function isHeading(text: string, label: string): boolean {
  return text.includes("###") && cleanLine(text).toLowerCase() === `### ${label.toLowerCase()}`;
}

/**
 * GitHub submits each field as `### Label` and its value. The context is the one field that can hold headings of
 * its own, so it comes first, and runs to the last heading of the field after it. Undefined for any other body.
 */
function endOfContext(lines: Line[]): number | undefined {
  const first = lines.find((line) => !isBlank(line));
  const end = lines.findLastIndex(({ text }) => isHeading(text, FORMAT));
  return first && isHeading(first.text, CONTEXT) && end >= 0 ? end : undefined;
}

function oneToALine(list: string): string {
  const masked = maskCode(list);
  return list.replace(/[,;] /g, (mark, index: number) => (masked[index] === "`" ? mark : "\n"));
}

function readFields(
  context: string,
  fields: string,
): { description: string; answers: [SettingKey, string][]; options?: string[] } {
  const prose = [context];
  const answers: [SettingKey, string][] = [];
  let options: string[] | undefined;
  for (const section of fields.split(/^(?=[^\S\n]{0,3}###\s)/m)) {
    const [heading = "", ...lines] = section.split("\n");
    const [value = "", ...more] = lines.join("\n").trim().split("\n");
    const field = FIELDS.find(({ label }) => isHeading(heading, label));
    // Fields that a repo adds to the form, and text added under an answer, are kept as description.
    if (field) prose.push(more.join("\n").trim());
    else if (cleanLine(value) !== NO_RESPONSE) prose.push(section.trim());
    if (!field || [NO_RESPONSE, "None", ""].includes(cleanLine(value))) continue;
    if (field.key === "options") options = readOptions(holdsVersus(value) ? value : oneToALine(value));
    else answers.push([field.key, cleanLine(value)]);
  }
  return {
    description: prose.filter((text) => text && cleanLine(text) !== NO_RESPONSE).join("\n\n"),
    answers,
    options,
  };
}
