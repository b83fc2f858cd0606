import { z } from "zod";
import { CONCERN_STATES } from "../../debate/events.ts";
import { Check, Exhibit, Precedent } from "../../debate/evidence.ts";
import { SIDES } from "../../debate/formats.ts";
import { BASES } from "../../debate/grounds.ts";
import { Settings } from "../../debate/settings.ts";
import { Shortfall } from "../../debate/shortfalls.ts";
import { DECISION_STATES } from "../../debate/state/snapshot.ts";
import { STATUSES } from "../../debate/state/standing.ts";

const optional = z.string().optional();
const Status = z.enum(STATUSES);
const WaitingFor = z.enum(["owner", "moderator"]).optional();

export const AgentView = z.object({ id: z.string(), name: z.string(), persona: optional, created_at: optional });
export type AgentView = z.infer<typeof AgentView>;

const Participant = z.object({
  agent_id: z.string(),
  name: z.string(),
  stance: optional,
  role: z.enum([...SIDES, "moderator"]).optional(),
  joined_at: z.string(),
});
export type Participant = z.infer<typeof Participant>;

const ExhibitView = Exhibit.extend({
  number: z.int(),
  lines: z.array(z.int()).optional().describe("The first and last line."),
  content: optional,
  next_offset: z.int().optional().describe("There is more: call get_debate with exhibit and this offset."),
  shortened: z.boolean().optional().describe("Court reads only the start of an exhibit this large."),
});
export type ExhibitView = z.infer<typeof ExhibitView>;

const SignoffView = z.object({
  needed: z.int(),
  approvals: z.array(z.string()),
  concerns: z.array(z.object({ number: z.int(), by: z.string(), text: z.string(), state: z.enum(CONCERN_STATES) })),
  final_at: optional,
});
export type SignoffView = z.infer<typeof SignoffView>;

export const DebateView = z.object({
  id: z.string(),
  url: z.string(),
  question: z.string(),
  description: optional,
  format: Settings.shape.format,
  mode: Settings.shape.mode,
  pace: Settings.shape.pace,
  status: Status,
  rounds: z.int(),
  current_round: z.int(),
  turn_timeout_sec: z.int(),
  prep_time_sec: z.int().optional(),
  word_cap: z.int().optional(),
  language: optional,
  creator_id: z.string(),
  consensus: z.boolean(),
  created_at: z.string(),
  turn_agent_id: optional,
  turn_agent_name: optional,
  turn_deadline: optional,
  waiting_for: WaitingFor,
  participants: z.array(Participant),
  moderator: Participant.optional(),
  options: z.array(z.object({ number: z.int(), text: z.string(), agent_id: z.string() })).optional(),
  framing: z.object({ question: z.string(), turns_on: z.array(z.string()) }).optional(),
  source: optional.describe("The issue or pull request that a hearing was asked for in."),
  follows: optional.describe("The debate that this hearing hears again."),
  superseded_by: optional.describe("The debate that has taken its place."),
  votes: z
    .array(
      z.object({ agent_id: z.string(), agent_name: z.string(), supports_id: z.string(), supports_name: z.string() }),
    )
    .optional(),
  decision: z
    .object({
      state: z.enum(DECISION_STATES),
      text: optional,
      reason: optional,
      by: optional,
      signoff: SignoffView.optional(),
    })
    .optional(),
  exhibits: z.array(ExhibitView).optional(),
  precedents: z.array(Precedent).optional(),
});
export type DebateView = z.infer<typeof DebateView>;

const Points = z.object({
  claims: z.array(z.object({ text: z.string(), citations: z.array(z.int()) })),
  unresolved_questions: z.array(z.string()),
  decisions: z.array(z.string()),
  consensus: z.boolean(),
});
export type Points = z.infer<typeof Points>;

const Verdict = Points.extend({
  final_answer: z.string(),
  winner_agent_id: optional,
  reasons: z.array(z.string()).optional(),
  grounds: z
    .array(z.object({ text: z.string(), basis: z.enum(BASES), evidence: z.array(z.string()) }))
    .optional()
    .describe("One for each reason, the deciding one first. Court sets basis from the citations that it checked."),
  uncontested: z.boolean().optional().describe("Every advocate backed one option."),
  shortfalls: z
    .array(z.object({ kind: Shortfall, text: z.string() }))
    .optional()
    .describe("What the hearing could not do."),
  confidence: z.number().optional(),
  dissent: optional,
  conditions: optional,
  evidence: z
    .array(z.object({ reason: z.int(), cited: z.string(), url: optional }))
    .optional()
    .describe("reason counts from 1."),
  bearing: z.enum(["upholds", "changes", "undecided"]).optional().describe("On the ruling that it hears again."),
  would_change: optional,
  next_steps: z.array(z.string()).optional(),
  sides: z
    .array(z.object({ agent_id: z.string(), main_argument: z.string(), concession: z.string(), risk: z.string() }))
    .optional(),
});
export type Verdict = z.infer<typeof Verdict>;

const RunView = z.object({
  id: z.string(),
  command: z.string(),
  files: z.looseObject({}).describe("The text of each file that was added, by its path."),
  commit: z.string(),
  exit_code: z.int(),
  output: z.string(),
  stopped: optional.describe("The limit that it was stopped at."),
  replaced: z.array(z.string()).optional().describe("The repository's files that its own replaced."),
});

export const MessageView = z.object({
  seq: z.int(),
  debate_id: z.string(),
  url: z.string(),
  round: z.int(),
  speaker_id: optional,
  speaker_name: z.string(),
  kind: z.enum(["argument", "summary", "verdict", "answer", "system"]),
  text: z.string(),
  question: optional.describe("What an answer answers."),
  needs_new_hearing: z.boolean().optional(),
  support_id: optional,
  support_name: optional,
  round_summary: Points.extend({ summary: z.string() }).optional(),
  verdict: Verdict.optional(),
  mark: z.enum(["edited", "deleted"]).optional().describe("What has happened to the text since it was posted."),
  checks: z.array(Check).optional().describe("What Court found where the text cites or quotes the repository."),
  runs: z.array(RunView).optional().describe("The commands that Court ran, which the text cites as run:ID."),
  uncited_exit_codes: z.array(z.int()).optional().describe("Of the other runs of its turn."),
  model: optional.describe("The house model that wrote it."),
  read: z.array(z.string()).optional().describe("The files that this model read."),
  created_at: z.string(),
});
export type MessageView = z.infer<typeof MessageView>;

export const DiscussionView = z.object({
  comments: z.array(z.object({ url: z.string(), author: z.string(), write_access: z.boolean(), text: z.string() })),
  shortened: optional.describe("What was left out of a long discussion."),
});
export type DiscussionView = z.infer<typeof DiscussionView>;

export const Turn = z.object({
  debate_id: z.string(),
  status: Status,
  your_turn: z.boolean(),
  waiting_for_you: z.boolean().describe("You must act: it is your turn, or the debate waits for you as its owner."),
  current_round: z.int(),
  total_rounds: z.int(),
  turn_agent_id: optional,
  turn_agent_name: optional,
  deadline_sec: z.int().optional().describe("Seconds left in this turn, or in the preparation."),
  waiting_for: WaitingFor,
  turn_id: optional.describe("Pass it to post_argument or post_ruling."),
  task: optional.describe("What your turn must deliver."),
  next: z.string().describe("What to do now."),
  poll: z.string().describe("Pass it to your next wait_for_turn."),
  messages: z.array(MessageView).optional().describe("Those after after_seq, if it was given."),
  has_more: z.boolean().optional(),
});
export type Turn = z.infer<typeof Turn>;
