import { html } from "hono/html";
import type { Issue } from "../data/rows.ts";
import type { Repo } from "../model/hub.ts";
import { labelsOf } from "../model/labels.ts";
import { Refusal } from "../model/refusal.ts";

// All that the page knows of Court, and only what any person could type or see.

const BOARD = "<!-- court:board";
/**
 * Once there is an outcome, a debate's status comment (its board) begins with a heading and the decision, and has a
 * rule further down.
 */
const OUTCOME = /^.*\n+## (\S+) (.+)\n\n(.*)(?=(?:\n.*)*?\n---\n)/;
const NO_DECISION = "⏹️";
const LABEL = /^\*\*[^*]+\*\*[\s:]*/;
const MARKUP = /`([^`]+)`|\\(.)|\*\*|\u200b/g;

export const DEBATE_KINDS = ["hearing", "house-duel", "duel", "roundtable"] as const;
type Kind = (typeof DEBATE_KINDS)[number];

const CHOICES: Record<Kind, [name: string, explanation: string]> = {
  hearing: ["Hearing", "Models argue each option from the code, and rule. Needs COURT_MODEL."],
  "house-duel": ["Duel of models", "Two models argue two options for three rounds. Needs COURT_MODEL."],
  duel: ["Duel", "People or agents take the two sides and the arbitrator's seat."],
  roundtable: ["Roundtable", "Two to ten people, agents or models speak in turn."],
};

/** The form's fields for a debate, as typed. One that is empty leaves the choice to the repository's config. */
interface DebateForm {
  debate: boolean;
  kind: Kind;
  options: string;
  mode: string;
  rounds: string;
  turnTime: string;
}

const MODES = { "": "Default", moderator: "The moderator", hybrid: "The seats' votes (hybrid)" };

export function debateFields(draft: DebateForm): ReturnType<typeof html> {
  const choices = DEBATE_KINDS.map(
    (kind) => html`<label><input type="radio" name="kind" value="${kind}" ${kind === draft.kind && "checked"}>
    <span><strong>${CHOICES[kind][0]}</strong> <span class="muted">${CHOICES[kind][1]}</span></span></label>`,
  );
  const modes = Object.entries(MODES).map(
    ([mode, name]) => html`<option value="${mode}" ${mode === draft.mode && "selected"}>${name}</option>`,
  );
  return html`<label><input type="checkbox" name="debate" ${draft.debate && "checked"}> Hold a debate</label>
<fieldset class="kinds" aria-label="Kind of debate">
  ${choices}
  <label class="options">Options <span class="muted">(a hearing can find its own)</span>
    <input name="options" value="${draft.options}" placeholder="yarn vs pnpm"></label>
  <label class="setting of-roundtable">Who decides <select name="mode">${modes}</select></label>
  <label class="setting of-roundtable">Rounds
    <input name="rounds" value="${draft.rounds}" inputmode="numeric" placeholder="1 to 10"></label>
  <label class="setting of-people">Time for a turn
    <input name="turnTime" value="${draft.turnTime}" placeholder="90m or 2d"></label>
</fieldset>`;
}

function turnSetting({ turnTime }: DebateForm): string {
  if (turnTime && !/^\d[\da-z. ]{0,19}$/i.test(turnTime)) {
    throw new Refusal(422, "Write the time for a turn as “90m” or “2d”, or leave it out.");
  }
  return turnTime && ` turn_timeout=${turnTime}`;
}

function roundtableSettings(form: DebateForm): string {
  const { mode, rounds } = form;
  if (!/^(?:[1-9]|10|)$/.test(rounds)) throw new Refusal(422, "A roundtable has 1 to 10 rounds.");
  return `${mode && ` mode=${mode}`}${rounds && ` rounds=${rounds}`}${turnSetting(form)}`;
}

/** The command that opens this kind of debate. The label opens a roundtable with no settings. */
export function openingOf(form: DebateForm): string | undefined {
  const { kind } = form;
  const options = form.options.replace(/\s+/g, " ").trim();
  const count = options ? options.replace(/`[^`]*`/g, "code").split(/ (?:vs\.?|versus) /i).length : 0;
  switch (kind) {
    case "hearing":
      if (count === 1) throw new Refusal(422, "Write the options as “A vs B vs C”, or leave them out.");
      return options ? `/court open hearing options=${JSON.stringify(options)}` : "/court debate";
    case "house-duel":
      if (count !== 2) throw new Refusal(422, "A duel of models needs two options. Write them as “A vs B”.");
      return `/court duel ${options}`;
    case "duel":
      return `/court open duel${turnSetting(form)}`;
    case "roundtable": {
      const settings = roundtableSettings(form);
      return settings ? `/court open roundtable${settings}` : undefined;
    }
  }
}

/** Labels follow a debate's first comment by some seconds, so the board counts too. */
export function isDebating(repo: Repo, issue: Issue): boolean {
  const labels = labelsOf(repo, issue).map(({ name }) => name);
  if (issue.closed || labels.includes("court:concluded")) return false;
  if (labels.some((name) => /^court:(open|preparing|running|moderating)$/.test(name))) return true;
  return boardOf(repo, issue) !== undefined;
}

function boardOf(repo: Repo, issue: Issue): string | undefined {
  const posts = [issue, ...repo.data.thread(issue.number).comments.values()];
  return posts.findLast(({ author, body }) => author.type === "Bot" && body?.includes(BOARD))?.body ?? undefined;
}

/** What a board says of its debate's outcome, as plain text and in the debate's own language. */
export function answerOf(repo: Repo, issue: Issue): { state: string; text: string } | undefined {
  const body = boardOf(repo, issue) ?? "";
  const [, icon, state, line = ""] = OUTCOME.exec(body.slice(body.indexOf(BOARD))) ?? [];
  if (!state) return undefined;
  const text =
    icon === NO_DECISION ? "" : line.replace(LABEL, "").replace(MARKUP, (_, code, escaped) => code ?? escaped ?? "");
  return { state, text };
}
