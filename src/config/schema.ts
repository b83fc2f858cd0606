import { posix } from "node:path";
import { z } from "zod";
import { CHARACTERS } from "../debate/limits.ts";
import { AskedSettings } from "../debate/settings.ts";
import { allowedValues, isDuration, normaliseSetting, readBoolean, type SettingKey } from "../debate/typed-settings.ts";
import { cleanLine, cleanText } from "../text/clean.ts";
import { Approvals, Deciders, readSignoff, Wait } from "./signoff.ts";

// Every error message here is the `fix` that a person reads.

const MAX_ENTRIES = 50;

function isMapping(value: unknown): value is object {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** A strict mapping, in which a key with nothing after it is as good as absent. */
function section<Shape extends z.ZodRawShape>(shape: Shape): z.ZodType<z.output<z.ZodObject<Shape>>> {
  const keys = Object.keys(shape);
  const withoutBlanks = (value: unknown): unknown =>
    isMapping(value)
      ? Object.fromEntries(Object.entries(value).filter(([key, it]) => (it ?? "") !== "" || !keys.includes(key)))
      : (value ?? {});
  const error = (issue: { code?: string }): string =>
    issue.code === "unrecognized_keys"
      ? `Remove this key, or use one of: ${keys.join(", ")}.`
      : `Write "key: value" lines here, with a space after the colon. The keys are: ${keys.join(", ")}.`;
  return z.preprocess(withoutBlanks, z.strictObject(shape, { error }));
}

function setting<Key extends SettingKey>(key: Key): z.ZodOptional<z.ZodType<AskedSettings[Key]>> {
  const schema = AskedSettings.shape[key].unwrap();
  const fix =
    key === "language"
      ? `Write text of up to ${CHARACTERS.language} characters.`
      : `Use ${allowedValues(key).join(" or ")}.`;
  const { $schema: _, ...forEditors } = z.toJSONSchema(schema);
  return z
    .unknown()
    .transform((typed, context): AskedSettings[Key] => {
      const read = AskedSettings.safeParse({ [key]: normaliseSetting(key, typed) }).data?.[key];
      if (read === undefined) context.addIssue(fix);
      return read;
    })
    .meta({ ...forEditors, ...(isDuration(key) && { type: ["integer", "string"], examples: ["90m", "2d"] }) })
    .optional();
}

function text(limit: number, description: string, clean: (text: string) => string = cleanLine): z.ZodType<string> {
  const error = `Write text of 1 to ${limit} characters.`;
  const read = (value: unknown): unknown =>
    typeof value === "string" || typeof value === "number" ? clean(String(value)) : value;
  return z.preprocess(read, z.string({ error }).min(1).max(limit)).describe(description);
}

function permission(description: string): z.ZodOptional<z.ZodType<"anyone" | "write">> {
  const who = z.enum(["anyone", "write"], { error: "Use anyone or write." });
  const read = (value: unknown): unknown => (typeof value === "string" ? cleanLine(value).toLowerCase() : value);
  return z.preprocess(read, who).describe(description).optional();
}

function yesOrNo(description: string): z.ZodOptional<z.ZodType<boolean>> {
  const read = (value: unknown): unknown => readBoolean(value) ?? value;
  return z.preprocess(read, z.boolean("Use yes or no.")).describe(description).optional();
}

const personaName = text(CHARACTERS.name, "The name that /court seat takes.");
const personaTraits = {
  icon: text(20, "An emoji.").optional(),
  voice: text(CHARACTERS.persona, "How it thinks and speaks.", cleanText).optional(),
  expertise: text(CHARACTERS.stance, "What it knows best.").optional(),
  model: text(200, "One of the models that the operator offers in COURT_MODEL.").optional(),
};

const Personas = z
  .union([z.array(section({ name: personaName, ...personaTraits })), z.record(personaName, section(personaTraits))], {
    error: "Write a list of personas, each with a name, or a mapping from names to personas.",
  })
  .transform((given) => (Array.isArray(given) ? given : Object.entries(given).map(([name, it]) => ({ name, ...it }))))
  .refine((all) => all.length <= MAX_ENTRIES, `Keep to ${MAX_ENTRIES} personas.`)
  .refine(
    (all) => new Set(all.map(({ name }) => name.toLowerCase())).size === all.length,
    "Give each persona its own name.",
  );

const CLERK_FIX = "Write a numeric account id, or a login such as github-actions[bot].";
const Clerk = z
  .union([z.int(CLERK_FIX).min(1), z.string().regex(/^@?[\w-]{1,39}(\[bot\])?$/, CLERK_FIX)], { error: CLERK_FIX })
  .transform((clerk) => (/^\d+$/.test(String(clerk)) ? Number(clerk) : String(clerk).replace(/^@/, "")));

const Clerks = z.preprocess(
  (value) => (Array.isArray(value) ? value : [value]),
  z.array(Clerk).max(MAX_ENTRIES, `Keep to ${MAX_ENTRIES} clerks.`),
);

/** A block of text is read as a .gitignore is. */
function globsIn(value: unknown): unknown[] {
  if (typeof value !== "string" || !value.includes("\n")) return [value];
  return value.split("\n").filter((line) => /^\s*[^#\s]/.test(line));
}

const Globs = z.preprocess(
  (value) => [value].flat().flatMap(globsIn),
  z
    .array(
      text(200, "A glob, such as private/** or *.sql.")
        .refine((glob) => !glob.startsWith("!"), "List what to exclude, with no ! before it.")
        .refine(
          (glob) => !/(?:\*(?:\S*[^\s,;\\])?|\/) [^,;]/.test(glob),
          "Give each glob a line of its own, or put commas between them. Write a space that is part of a name as ?.",
        ),
    )
    .max(MAX_ENTRIES, `Keep to ${MAX_ENTRIES} globs.`),
);

const DecisionsPath = text(200, "The folder that decision records are proposed in, such as docs/decisions.")
  // A leading slash means the repo's root, as it does in .gitignore.
  .transform((path) => posix.normalize(`./${path.replaceAll("\\", "/")}`).replace(/\/$/, ""))
  .refine((path) => !/^(\.\.?|~)(\/|$)|:/.test(path), "Name a folder inside the repository, such as docs/decisions.")
  .refine(
    (path) => !/^\.github(\/|$)|(^|\/)\.git(\/|$)/i.test(path),
    "Name a folder outside .github and .git, such as docs/decisions.",
  );

export const ConfigFile = section({
  defaults: section({
    format: setting("format"),
    mode: setting("mode"),
    rounds: setting("rounds"),
    turn_timeout_sec: setting("turn_timeout_sec"),
    prep_time_sec: setting("prep_time_sec"),
    pace: setting("pace"),
    join: setting("join"),
    word_cap: setting("word_cap"),
    language: setting("language"),
    style: setting("style"),
    panel: setting("panel"),
    lookups: setting("lookups"),
    observer: yesOrNo("Whether an agent that creates a debate stays out of its seats. Default false."),
  })
    .describe("What a new debate gets when its opener does not choose.")
    .optional(),
  permissions: section({
    open: permission("Who may open a debate. Default write."),
    join: permission("Who may take a seat. Default anyone."),
  }).optional(),
  personas: Personas.describe("House models to add, or changes to the built-in ones.").optional(),
  clerks: Clerks.describe("Accounts that were this repo's clerk before, whose records still count.").optional(),
  evidence: section({
    exclude: Globs.describe("Files and folders that never reach a model or a key, as globs.").optional(),
    history: yesOrNo("Whether models may read the commits that led to the pinned one."),
  }).optional(),
  decisions: section({
    path: DecisionsPath.optional(),
    remind: yesOrNo("Whether a pull request is told of the standing decisions that it touches. Default true."),
  }).optional(),
  signoff: section({ deciders: Deciders.optional(), approvals: Approvals.optional(), wait: Wait.optional() })
    .transform(readSignoff)
    .describe("Who must approve a decision before it is final.")
    .optional(),
  language: setting("language"),
  style: setting("style"),
}).meta({ title: "Court's configuration (.github/court.yml)" });
export type ConfigFile = z.output<typeof ConfigFile>;
