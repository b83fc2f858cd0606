import { load } from "js-yaml";
import { expect, test } from "vitest";
import { issueForm, parseIssue } from "../../src/commands/form.ts";

const form = load(issueForm());

/** The body that GitHub makes of the form. */
function submit(answers) {
  return form.body
    .filter((field) => field.type !== "markdown")
    .map(
      ({ id, type, attributes }) =>
        `### ${attributes.label}\n\n${answers[id] ?? (type === "dropdown" ? "None" : "_No response_")}`,
    )
    .join("\n\n");
}

test("a form left alone sets nothing", () => {
  expect(form.labels).toEqual(["court"]);
  expect(parseIssue(" Why? ", submit({}))).toEqual({
    fromForm: true,
    motion: { question: "Why?", description: "", settings: {} },
    instructions: [],
  });
});

test("a filled form gives the description and the settings, with CRLF too", () => {
  const answers = { format: "roundtable", mode: "hybrid", pace: "guided", join: "invited", language: "French" };
  const body = submit({ ...answers, description: "One.\n\nTwo.", rounds: "2", turn_timeout_sec: "2 days" });
  expect(parseIssue("Why?", body.replaceAll("\n", "\r\n")).motion).toEqual({
    question: "Why?",
    description: "One.\n\nTwo.",
    settings: { ...answers, rounds: 2, turn_timeout_sec: 172_800 },
  });
});

test.each(["### Rounds\n\n9", "```\nunclosed", "Type `/court exit`.", submit({ format: "duel", rounds: "9" })])(
  "a context of %j stays context",
  (description) => {
    const { motion, instructions } = parseIssue("Why?", submit({ description }));
    expect(motion).toEqual({ question: "Why?", description, settings: {} });
    expect(instructions).toEqual([]);
  },
);

test("a command in the context runs, and takes no field for its text", () => {
  const body = submit({ description: "One.\n/court join Tabs\n\u200b/court exit\n/court exhibit a.ts", rounds: "2" });
  expect(parseIssue("Why?", body)).toMatchObject({
    motion: { description: "One.\n/court exit", settings: { rounds: 2 } },
    instructions: [
      { type: "join", stance: "Tabs" },
      { type: "exhibit", text: "a.ts" },
    ],
  });
});

test("text and fields added to a form join the description", () => {
  const body = `${submit({ description: "One." })}\n\nEdit: two.\n\n### Team\n\nStorage`;
  expect(parseIssue("Why?", body).motion.description).toBe("One.\n\nEdit: two.\n\n### Team\n\nStorage");
});

test.each([
  ["trailing spaces", (body) => body.replaceAll("\n", "  \n")],
  ["no-break spaces", (body) => body.replaceAll(" ", "\u00a0")],
  ["headings in another case", (body) => body.replace(/^###.*/gm, (heading) => heading.toUpperCase())],
])("a form that was edited to have %s reads the same", (_, edit) => {
  expect(parseIssue("Why?", edit(submit({ mode: "hybrid", turn_timeout_sec: "2 days" })))).toEqual({
    fromForm: true,
    motion: { question: "Why?", description: "", settings: { mode: "hybrid", turn_timeout_sec: 172_800 } },
    instructions: [],
  });
});

test("a bad answer is a mistake", () => {
  expect(parseIssue("Why?", submit({ rounds: "many" })).mistake).toEqual({
    kind: "bad_value",
    key: "rounds",
    value: "many",
    allowed: ["1–10"],
  });
});

test("any other body is the description, less its commands", () => {
  expect(parseIssue("Why?", "/court open duel\r\n/court join\r\n\r\nBackground.")).toEqual({
    fromForm: false,
    motion: { question: "Why?", description: "Background.", settings: {} },
    instructions: [{ type: "open", settings: { format: "duel" } }, { type: "join" }],
  });
  expect(parseIssue("Why?", null).motion.description).toBe("");
  expect(parseIssue("A bug", "### Context\n\nIt fails.\n\n### Language\n\nGo").fromForm).toBe(false);
});
