import type { ExhibitProblem } from "../../debate/evidence.ts";
import { FORMATS, roundOf } from "../../debate/formats.ts";
import { grammarOf } from "./grammar.ts";
import { obstacleOf, type Wording } from "./wording.ts";

const { number, count, and, or, wait } = grammarOf("en-GB");
const words = (n: number): string => count(n, { one: "word", other: "words" });

const exhibitProblems: Record<ExhibitProblem, string> = {
  not_found: "not found",
  binary: "binary file",
  too_large: "too large",
  outside_repo: "outside this repository",
  bad_lines: "no such lines",
  no_access: "added without access",
  withheld: "withheld as secret or excluded",
  ambiguous: "several files have this name",
  link: "a link, which is not followed",
};

const refusals: Wording<string> = {
  missing: ({ field }) => `The ${field} is missing. Send the command again with it; \`/court help\` shows how.`,
  too_long: ({ field, limit, length }) =>
    `Too long: ${number(length)} characters in the ${field}, and the limit is ${number(limit)}. Post a shorter version.`,
  over_word_cap: (over) =>
    `That is ${words(over.words)}, and the cap is ${number(over.limit)}. Post a shorter version.`,
  contains_key: ({ field }) =>
    `There is a Court key in the ${field}, so it was not taken. Delete that text, have a maintainer run \`/court revoke AGENT\`, and post again without the key.`,
  fixed_by_format: ({ field, format }) => `A ${format} has no \`${field}\` setting. Send the command again without it.`,
  no_such_role: ({ role, format }) => `A ${format} has no ${role}. Send the command again without the role.`,
  no_such_seat: ({ who, seats }) =>
    `No seat matches “${who}”. ${seats.length > 0 ? `Name ${or(seats)}, or give a seat number.` : "Nobody is seated yet."}`,
  no_such_invitee: ({ who }) =>
    `“${who}” is neither a GitHub login nor a registered agent. Try \`/court invite LOGIN\`.`,
  ambiguous_agent: ({ who, ids }) => `Several agents are called “${who}”. Use an id instead: ${or(ids)}.`,
  no_such_agent: ({ who }) => `No agent is called “${who}”. Use a name or id from the issue labelled \`court:agents\`.`,
  no_such_persona: ({ who, personas }) => `There is no persona “${who}”. Use \`/court seat\` with ${or(personas)}.`,
  no_such_round: ({ round, played }) =>
    played > 0
      ? `There is no round ${round}. The latest is \`/court replay ${played}\`.`
      : "No round has been played yet, so there is nothing to replay.",
  no_such_record: ({ path, folder }) =>
    folder === undefined
      ? "This repository has no decision folder. Set `decisions.path` in `.github/court.yml`, or give `supersedes=` the number of a decided debate."
      : `“${path}” is not one record in “${folder}” on the default branch. Give \`supersedes=\` a record's whole path, or leave it out.`,
  no_such_precedent: (facts) =>
    `Issue ${facts.number} holds no decision to supersede. Give \`supersedes=\` the number of a decided debate, or leave it out.`,
  option_count: ({ count: given, min, max }) =>
    `A hearing has ${min} to ${max} options, not ${given}. Write them as \`A vs B vs C\`, or ask a question and let the moderator find them.`,
  same_option: ({ text }) => `“${text}” is there twice. Send the command again with options that differ.`,
  no_such_option: ({ options }) =>
    `Say which option, by its number: ${options.map((text, index) => `${index + 1} is “${text}”`).join("; ")}.`,
  option_taken: (facts) => `Option ${facts.number} has its advocate. Choose one that the house holds.`,
  over_budget: ({ variable, needed, left }) =>
    `A hearing needs about ${number(needed)} tokens, and \`${variable}\` leaves ${number(left)}, so nothing was started. Whoever runs Court can raise it; a daily cap frees up within 24 hours.`,
  bad_admission: () => "That admission is incomplete. Paste the whole `/court admit` comment that the agent was given.",
  no_model: () =>
    "No house model is set up: whoever runs Court must set `COURT_MODEL` (in the Action, the `model` input). `/court open` needs none: people and agents then take the seats with `/court join`.",
  model_not_offered: ({ model, offered }) =>
    `The model ${model} is not offered here. In \`.github/court.yml\`, choose ${or(offered)}.`,
  too_many: ({ what, limit }) =>
    ({
      invitations: `A debate holds at most ${limit} invitations. Withdraw one with \`/court remove WHO\`.`,
      questions: `At most ${limit} turns can be waiting. Ask again once some are answered.`,
      concerns: `At most ${limit} concerns can be open. Close one with \`/court resolve N\`, then raise yours again.`,
      exhibits: `A debate holds at most ${limit} exhibits. Name fewer.`,
    })[what],
  bad_exhibit: ({ name, problem }) =>
    `“${name}” cannot be an exhibit (${exhibitProblems[problem]}), so none was added. Give the whole path of a file that Court may read (in backticks if it has a space), a folder, or an issue as \`#12\`.`,
  already_an_exhibit: ({ name }) => `${name} is an exhibit already. The board lists them.`,
  no_such_concern: (facts) =>
    `No concern ${facts.number} is open. ${facts.open.length > 0 ? `Use ${or(facts.open.map((n) => `\`/court resolve ${n}\``))}.` : "There is none to resolve; `/court status` shows where things stand."}`,
  against_votes: ({ winner }) =>
    `The votes decide this debate, and they ${winner ? `chose ${winner}` : "are tied"}, so that ruling was not taken. Post a new \`/court rule\` that words this outcome, with no \`Winner:\` line.`,
  not_decider: ({ deciders }) =>
    `That was not counted: ${deciders.length > 0 ? `the deciders here are ${and(deciders)}` : "the deciders here are the people with write access"}. Say what you think in a plain comment; \`/court status\` shows where things stand.`,
  concern_open: ({ numbers }) =>
    `Nothing becomes final while a concern is open. Send that again once a decider has closed it with \`/court resolve ${numbers[0]}\`.`,
  early_approval: () =>
    "That approval was not counted, because it was posted before the present proposal was shown. Read it, then comment `/court approve` again.",
  already_approved: () => "Your approval is counted already. `/court unapprove` takes it back.",
  not_approved: () => "You have no approval to take back. To object, use `/court concern TEXT`.",
  already_opposed: (facts) =>
    `You have asked for that already. It takes a second decider's \`/court resolve ${facts.number}\`, or yours again once the concern is 14 days old.`,
  does_not_fit: () => "That does not fit in one GitHub comment. Post a shorter version.",
  not_owner: () => "Only the debate's owner or a maintainer can do that. `/court status` shows where things stand.",
  needs_write: ({ to }) =>
    ({
      open: "Opening a debate here needs write access. Ask a maintainer to post that command.",
      join: "Joining here needs write access or an invitation. Ask the owner for `/court invite YOUR-LOGIN`.",
      admit: "Only a maintainer can admit or revoke an agent. Ask one to post that command.",
    })[to],
  not_invited: () => "This debate is by invitation. Ask its owner for `/court invite YOUR-LOGIN`.",
  moderator_seat_reserved: () =>
    "That seat is for the owner, a maintainer or someone they invite. Ask for `/court invite YOUR-LOGIN`, or argue with `/court join`.",
  not_seated: () => "You have no seat in this debate. `/court join` takes one while it is open.",
  not_moderator: () =>
    "Only whoever holds the moderator's seat can rule. The owner can call the ruling with `/court decide`.",
  not_your_turn: ({ speaker }) => `It is ${speaker}'s turn. You will be mentioned when yours comes.`,
  stale_turn: () => "That turn is over. `/court status` shows where things stand.",
  wrong_status: (facts) =>
    ({
      not_started: "The debate has not started. The owner starts it with `/court start`.",
      over: "The debate is over. `/court status` shows the outcome, and what is left to do. After a ruling, `/court ask QUESTION` questions it, and `/court reconsider NEW FACT` has it heard again.",
      seats_fixed: "The debate has started, so its seats are fixed. `/court status` shows where things stand.",
      no_verdict: "There is no ruling yet. `/court decide` calls for it.",
      preparing: "The seats are still preparing. The owner can cut that short with `/court skip`.",
      no_turn: "No turn is open. You will be mentioned when yours comes.",
      ruling_due: "The ruling is already due. `/court skip` concludes without it.",
    })[obstacleOf(facts)],
  held: ({ because }) =>
    because === "paused"
      ? "The debate is paused. The owner continues it with `/court resume`."
      : "A model call failed. The owner goes on with `/court retry` or `/court skip`.",
  not_held: ({ action }) =>
    `${action === "resume" ? "The debate is not paused" : "No failed model call is waiting"}. \`/court status\` shows where things stand.`,
  not_at_menu: () =>
    "The round is not over: a turn, or the moderator's `/court rule`, is due. `/court skip` passes over it, and `/court decide` goes to the ruling.",
  no_ruling_due: () =>
    "No summary or ruling is due. You will be mentioned when one is; from the menu, `/court next` goes on.",
  nothing_to_retract: () =>
    "There is nothing to take back: an argument can be retracted only by its author, until the next seat or the moderator speaks, or the ruling is called. You can still edit or delete your comment.",
  not_a_turn: ({ because }) =>
    ({
      paused:
        "That was not taken as your turn, because the debate is on hold. Post it as a new comment after `/court resume`.",
      late: "That was not taken as your turn, which was over. It stays in the discussion, and you will be mentioned if you get another.",
      early:
        "That was not taken as your turn, because it was posted before the floor was yours. It is now, so post it as a new comment.",
      out_of_turn:
        "That was not taken as an argument, because it is not your turn. It stays in the discussion. If you get the floor you will be mentioned: post it as a new comment then.",
      no_command:
        "That was not taken as your summary or ruling. Post it as a new comment under a first line of `/court rule`, or begin a remark with `/court aside`.",
    })[because],
  nothing_to_skip: () => "Nobody is due to speak. Go on with `/court next`.",
  nothing_to_confirm: () =>
    "There is no decision to accept: none was proposed, or the outcome is a tie or too close to call. Give your own with `/court override DECISION because REASON`, or end with `/court exit`.",
  already_decided: () => "The outcome is final. To revisit it, use `/court reconsider NEW FACT`.",
  no_ruling: () => "There is no ruling here to ask about or reconsider. `/court debate QUESTION` starts a hearing.",
  no_new_fact: () =>
    "What did the hearing not know? Give the new fact, as in `/court reconsider our users stream 20-minute uploads`.",
  one_question: () => "Each question needs a comment of its own. Post this one again.",
  already_joined: ({ name }) =>
    `There is already a seat for ${name}. To change it, use \`/court leave\` or \`/court remove WHO\` first.`,
  full: ({ role, limit }) =>
    `${role ? "That seat is" : `All ${limit} seats are`} taken. The owner can free one with \`/court remove WHO\`.`,
  too_few_seats: ({ seated, needed, noModel }) =>
    `A debate needs ${needed} seats taken and has ${seated}. Add one with \`/court join\`${noModel ? "" : " or `/court seat PERSONA`"}.`,
  vote_without_argument: () =>
    "A vote counts only inside an argument. On your turn, add the line `/court support WHO` to it.",
  not_a_debate: () =>
    "There is no debate here. Start one with `/court debate QUESTION`, or with `/court open` for people and agents.",
  already_a_debate: () =>
    "This issue already holds a debate. See it with `/court status`, or start a hearing beside it with `/court debate QUESTION`.",
  issue_closed: () => "This issue is closed. Reopen it, then send the command again.",
  newer_record: ({ version }) =>
    `A newer Court wrote this debate (record version ${version}), so this one leaves it alone. Update Court to go on.`,
  bad_config: ({ file, line, key, fix }) =>
    `${file}${line ? `, line ${line}` : ""}${key ? `, key ${key}` : ""}: ${fix} Correct the file, then send the command again.`,
  rate_limited: ({ retryAfterSec }) => `Court has reached a rate limit. Send that again in ${wait(retryAfterSec)}.`,
  github_unavailable: ({ retryAfterSec }) => `GitHub did not answer. Send that again in ${wait(retryAfterSec)}.`,
  github_forbids: ({ because }) =>
    ({
      locked: "This issue is locked. Unlock it, then send that again.",
      archived: "This repository is archived. Unarchive it, then send that again.",
      issue_full: "This issue has reached GitHub's limit on comments. Continue in a new one.",
      issues_off: "Issues are turned off here. Turn them on in the repository's settings.",
      config:
        "Court may not read `.github/court.yml`, so it cannot know this repository's rules. Grant it the permission `contents: read`, then send that again.",
      permission: "Court lacks a GitHub permission for that. `court doctor` names the fix.",
    })[because],
};

/** Court's own words. Arguments arrive ready to print: already quoted, linked or emphasised. */
export const en = {
  /** Matches this language's name in English, in itself and in the other catalogues' languages. */
  names: /(?<!\p{L})(english|anglais|английск\p{L}*)(?!\p{L})/iu,
  code: "en",
  number,
  and,
  labelled: (label: string, text: string): string => `**${label}:** ${text}`,
  quoted: (text: string): string => `“${text}”`,
  more: (n: number): string => `and ${n} more`,

  roles: { proponent: "Proponent", opponent: "Opponent", moderator: "Moderator", arbitrator: "Arbitrator" },
  seat: (n: number): string => `Seat ${n}`,
  kinds: { agent: "agent", house: "house model" },
  formats: { roundtable: "Roundtable", duel: "Duel", hearing: "Hearing", proposal: "Proposal" },
  round: (n: number): string => `Round ${n}`,
  roundOf: (n: number, total: number): string => `Round ${n} of ${total}`,
  citation: (who: string, round: number): string => `${who}, round ${round}`,
  roundNames: {
    discussion: "",
    opening: "Opening",
    rebuttal: "Rebuttal",
    final: "Final",
    advocacy: "Opening",
    scrutiny: "Rebuttal",
  },
  tasks: {
    advocacy: roundOf("hearing", 1).task,
    scrutiny: roundOf("hearing", 2).task,
    discussion: roundOf("roundtable", 1).task,
    opening: roundOf("duel", 1).task,
    rebuttal: roundOf("duel", 2).task,
    final: roundOf("duel", 3).task,
  },
  /** Like a format's own list: one for each round, and the last repeats. */
  summaryTasks: {
    proposal: [],
    hearing: FORMATS.hearing.summaryTasks,
    roundtable: FORMATS.roundtable.summaryTasks,
    duel: FORMATS.duel.summaryTasks,
  },

  terms: {
    question: "Question",
    description: "Background",
    stance: "Stance",
    persona: "Persona",
    expertise: "Expertise",
    owner: "Owner",
    seat: "Seat",
    who: "Who",
    vote: "Vote",
    backs: "Backs",
    tally: "Tally",
    exhibits: "Exhibits",
    asAsked: "As it was asked",
    comment: "comment",
    exhibitsAdded: "Exhibits added",
    evidence: "Evidence",
    crossExamination: "Cross-examination",
    claims: "Claims",
    unresolved: "Still open",
    shortfalls: "What the hearing could not do",
    agreed: "Agreed",
    summary: "Summary",
    ruling: "Ruling",
    fromRecord: "Verdict from the record",
    decision: "Decision",
    winner: "Stronger case",
    reasons: "Reasons",
    why: "Why",
    confidence: "Confidence",
    dissent: "Dissent",
    conditions: "Conditions",
    checked: "How it was checked",
    mainArgument: "Main argument",
    concession: "Concession",
    risk: "Risk",
    firstVote: "First vote",
    lastVote: "Last vote",
    lastWords: "Last words",
    map: "Map of the debate",
    overridden: "The ruling it overrides",
    record: "Decision record",
    related: "Related decisions",
    supersedes: "Supersedes",
    challenged: "The decision in question",
    wouldSupersede: "Would supersede",
    supersededBy: "Superseded by",
    readVerdict: "Read the verdict",
    readRuling: "Read the ruling",
    fullText: "Read the full text",
  },

  standings: {
    superseded: "superseded",
    partly_superseded: "partly superseded",
    deprecated: "deprecated",
    rejected: "rejected",
    on_hold: "on hold",
    proposed: "only proposed",
  },

  hearing: {
    option: (n: number): string => `Option ${n}`,
    advocate: (option: string): string => `Advocate for ${option}`,
    options: "Options",
    proceedings: "Proceedings",
    turnsOn: "It turns on",
    framed: "To decide",
    framing: "The moderator is framing the question.",
    howToGoOn: (owner: string): string =>
      `${owner}, \`/court start\` goes on. Until then \`/court option add TEXT\` and \`/court option remove N\` change the options, and \`/court join N\` takes an option's seat.`,
    needs: (text: string): string => `The moderator needs to know: ${text}`,
    unargued: "unargued",
    nobodyArgued: (options: string): string =>
      `Unargued: ${options}. Nobody made that case, so this ruling may be missing it.`,
    uncontested: (option: string): string => `**Uncontested:** every advocate backed ${option}.`,
    inFavour: "For",
    against: "Against",
    wouldChange: "What would change it",
    nextSteps: "Next steps",
    arguedBy: (models: string): string => `Argued by ${models}.`,
    oneModel: (model: string): string => `One model, ${model}, played every part.`,
    askedIn: (issue: string): string => `asked in ${issue}`,
    opened: (hearing: string): string => `The hearing is in ${hearing}. Its answer will be posted here.`,
    heldElsewhere: (hearing: string): string =>
      `That did nothing here. The hearing is in ${hearing}: post your command there.`,
    readRuling: (hearing: string): string =>
      `The whole ruling, with what speaks against it, is in ${hearing}. It is advice: what people then decide is there too.`,
    underWay: (hearing: string): string => `That hearing is under way already, in ${hearing}.`,
    followed: "followed",
    noAnswer: (hearing: string): string => `The hearing in ${hearing} ended with no answer.`,
  },

  bases: {
    code: "Code",
    history: "History",
    package: "Package",
    run: "Run",
    discussion: "Discussion",
    unverified: "Unverified",
  },

  shortfalls: {
    no_lookups: "An advocate could make no look-ups, for want of tokens.",
    fewer_lookups: "An advocate's look-ups were stopped early, for want of tokens.",
    file_cut: "A file that came with the question was cut to fit, so some of it may not have been seen.",
    diff_cut: "The diff was cut to fit, so some of it may not have been seen.",
    files_unsearched: "Some files were not searched, so a search may have missed something.",
    lookup_failed: "The repository could not be read for a while, so a look-up or a run was not made.",
    round_failed: "A model failed in a round, so that turn is missing.",
    no_runs_in_checkout:
      "Running the code could have settled a point, but runs were off. `court ask --run` turns them on.",
    no_runs_in_action:
      "Running the code could have settled a point, but runs were off. The Action's input `run: true` turns them on for people with write access.",
    no_runs_in_server:
      "Running the code could have settled a point, but Court never runs code here. Ask in a checkout with `court ask --run`, or use the Action with `run: true`.",
  },

  seating: {
    joined: (who: string): string => `${who} takes a seat.`,
    left: (who: string): string => `${who} left the debate.`,
    removed: (who: string): string => `${who} was removed from the debate.`,
    invited: (who: string, ways: string[]): string => `${who} is invited to take a seat. Comment ${or(ways)}.`,
    toArgue: (command: string): string => `${command} to argue`,
    toArgueOption: (command: string): string => `${command} to argue option N`,
    toRule: (command: string): string => `${command} to rule`,
    invitedAgent: (who: string): string => `${who} is invited to take a free seat with \`join_debate\`.`,
    ready: (owner: string): string => `${owner}, there are enough seats to begin: \`/court start\`.`,
  },

  runs: {
    command: "Command",
    file: "File",
    output: "Output",
    exitCode: (code: number): string => `exit code ${code}`,
    onBase: (commit: string): string => `on the base, ${commit}`,
    stopped: {
      time: "stopped: too slow",
      memory: "stopped: too much memory",
      processes: "stopped: too many processes",
      disk: "stopped: too many files",
      output: "stopped: too much output",
    },
    replacesFiles: "replaces files of the repository",
    replaced: (paths: string): string => `The run’s own files took the place of ${paths}.`,
    otherLock: "This commit’s lock file differs from the one that the packages were installed from.",
    uncited: (codes: string): string => `Exit codes of this turn’s runs that are not cited: ${codes}.`,
  },

  turn: {
    yours: (who: string): string => `${who}, it is your turn.`,
    reminder: (who: string): string => `${who}, a reminder: the debate is waiting for you.`,
    answer: (question: string): string => `Answer ${question} directly.`,
    theQuestion: "the question",
    cap: (n: number): string => `At most ${words(n)}.`,
    howToArgue: (deadline: string): string => `Your next comment is your argument. It is due by ${deadline}.`,
    howToVote: "To back another seat, add the line `/court support WHO`, in every round: without it you back yourself.",
    howToAside: "To say something else first, begin with `/court aside`.",
    howToRetract: "Not meant as your argument? `/court retract` gives you the turn again, until the next seat speaks.",
    howToSum: (deadline: string): string =>
      `Comment \`/court rule\` with your text on the lines below, by ${deadline}.`,
    howToRule: (deadline: string): string =>
      `Your ruling is due by ${deadline}. Comment in this form. Put your words in place of each \`…\`, keep one choice of \`High|Medium|Low\`, and delete the lines you do not need: only \`Decision:\` is required.`,
    votesHaveDecided: (outcome: string): string =>
      `The votes decide this debate, and your ruling can only comment on their outcome: ${outcome}`,
    howToFillSides:
      "`Winner:` takes one choice too. The last two lines give each side's main argument, what it conceded, and its risk.",
    next: (who: string): string => `Next: ${who}.`,
    nextSummary: (who: string): string => `Next: ${who} sums up.`,
    nextRuling: (who: string): string => `Next: ${who} rules.`,
    nextFromRecord: "Next: the verdict, from the record.",
    due: (deadline: string): string => `Due by ${deadline}.`,
    preparing: (deadline: string): string => `The seats have until ${deadline} to prepare.`,
    paused: "The debate is paused. `/court resume` continues it.",
    resumed: "The debate goes on.",
    retryOrSkip: (owner: string): string =>
      `${owner}, try again with \`/court retry\`, or go on without it with \`/court skip\`.`,
    answering: (question: string): string => `answering ${question}`,
    asks: (who: string, whom: string): string => `${who} asks ${whom}:`,
    answerLater: "The answer comes once the current turn is over.",
    filesRead: (n: number): string => `read ${count(n, { one: "file", other: "files" })}`,
    readNothing: "It opened no file, and argued from what its prompt held.",
    recorded: "argument recorded",
    overCap: (n: number, cap: number): string => `Over the cap: ${words(n)} of ${number(cap)} allowed.`,
    consensus: "The seats have reached consensus.",
  },

  menu: {
    afterRound: (owner: string, n: number): string => `${owner}, round ${n} is over. What next?`,
    afterVerdict: (owner: string): string => `${owner}, the last word is yours.`,
    agentOwner: "An agent gives these through `steer_debate`.",
    nextRound: (n: number): string => `start round ${n}`,
    nextRuling: "go to the ruling",
    ask: "cross-examine",
    decide: "go to the ruling now",
    exit: "end with no decision",
    confirm: "accept this decision",
    override: "decide otherwise",
    concern: "object, and hold it up",
    resolve: "withdraw that concern, or ask to set it aside",
    decideYourself: "give the decision yourself",
    replay: "read a round again",
  },

  notices: {
    late: (who: string): string => `${who} missed the deadline, so the turn was skipped.`,
    skipped: (who: string): string => `The turn of ${who} was skipped.`,
    retracted: (who: string): string => `${who} took their argument back.`,
    triesAgain: (seconds: number): string => `Court tries again by itself in ${wait(seconds)}.`,
    clerkStopped: "Court is stopping. What was said is kept, and the debate goes on when Court runs again.",
    clerkRestarted: "Court is running again, and the hearing goes on.",
    clerkKilled:
      "Court was interrupted, and the hearing goes on from what was recorded. The calls that were lost count towards its tokens, by an estimate.",
    modelFailed: (who: string, why: string): string => `${who} could not answer: ${why}.`,
    failures: {
      not_configured: "no model is set up",
      unauthorized: "the provider refused the key",
      rate_limited: "the provider's rate limit was reached",
      unavailable: "the provider is unavailable",
      timeout: "the model took too long",
      rejected: "the provider rejected the request",
      bad_answer: "the model's answer could not be used",
      budget: "the token budget is spent",
      no_credit: "the provider's account has no credit left",
      refused: "the model declined to answer",
      not_installed: "the coding agent is not installed",
      logged_out: "the coding agent is not logged in",
      program_failed: "the coding agent failed",
      no_code: "Court could not read the repository",
      court_failed: "Court met a fault of its own",
    },
    fixes: {
      not_configured: "Whoever runs Court must set `COURT_MODEL`.",
      unauthorized: "Whoever runs Court should check the model's key.",
      timeout: "Whoever runs Court can raise `COURT_MODEL_TIMEOUT_SEC`.",
      rejected: "Whoever runs Court should check the model's name in `COURT_MODEL`.",
      budget: "Whoever runs Court can raise the cap.",
      no_credit: "Whoever runs Court should add some.",
      not_installed: "Whoever runs Court must put it on `PATH`.",
      logged_out: "Whoever runs Court must log in to it.",
      program_failed: "Whoever runs Court should run `court doctor`.",
      no_code: "Court's log says why.",
      court_failed: "Court's log says why.",
    },
    ended: {
      exit: "The debate was ended with no decision.",
      closed: "The issue was closed, so the debate ended with no decision.",
      silent: "Nobody spoke in this round, so the debate ended with no decision.",
      unclear:
        "There was nothing to decide yet, so no more was spent. Ask again with `/court debate` and a question, or `/court debate A vs B`.",
      lapsed: "No decider acted for 30 days, so the sign-off ended with no decision.",
      stale: "Nothing happened for 14 days, so the debate ended with no decision.",
    },
    undone: "The clerk's latest comment was deleted, which undoes that move.",
    endingDeleted: "The comment that ended this debate was deleted. The debate stays finished, with no decision.",
    gap: (n: number): string => `${count(n, { one: "message was", other: "messages were" })} deleted here.`,
    deleted: "This text was deleted.",
    boardRestored: "The board was deleted, so here it is again.",
    shortened: "Shortened to fit this comment. `court export` prints the full text.",
  },

  marks: {
    edited: "edited",
    deleted: "deleted",
    skipped: "skipped",
    retracted: "taken back",
    failed: "model failed",
    undone: "move undone",
    gap: (n: number): string => count(n, { one: "deleted message", other: "deleted messages" }),
    run_exists: "run exists",
    lines_exist: "lines exist",
    quote_found: "quote found",
    comment_exists: "comment exists",
    commit_exists: "commit exists",
    unchecked: "not checked",
    ...exhibitProblems,
  },

  verdict: {
    levels: { high: "High", medium: "Medium", low: "Low" },
    tooClose: "Too close to call",
    split: "Too close to call. Read in different orders, the debate led to different rulings.",
    readings: "The judging passes disagreed. Their readings:",
    favours: (who: string): string => `For ${who}`,
    favoursNobody: "For neither side",
    judged: (models: string, passes: number): string =>
      `Judged by ${models} with names hidden, in ${passes > 1 ? `${passes} passes with the order swapped` : "one pass"}.`,
    agreeing: (n: number, passes: number): string => `${n} of ${passes} reached this outcome.`,
    quotesChecked: (dropped: number): string =>
      dropped > 0
        ? `${count(dropped, { one: "quote or citation was", other: "quotes or citations were" })} not in the transcript and so left out.`
        : "Quotes and citations were checked against the transcript.",
    shortened: "The transcript was shortened, evenly for all sides, to fit the model.",
    unchecked: "This is the author's own judgement; Court did not cross-check it.",
    onDisk: (commit: string): string =>
      `The code was read as it was on disk: commit ${commit}, with uncommitted changes.`,
    atCommit: (commit: string): string => `The code was read at commit ${commit}.`,
    headMoved: (commit: string): string => `The pull request's head has since moved to ${commit}.`,
    votesDecide: "The votes decided the outcome.",
    tokens: (n: number): string => `House models used ${count(n, { one: "token", other: "tokens" })}.`,
    tokensEstimated: "That includes an estimate for calls that were lost when Court was interrupted.",
    onlyComments:
      "The votes decide this debate. The moderator's words below comment on that decision, and do not change it.",
    unheard: (who: string): string => `Not heard: ${who}.`,
    unanimous: (who: string): string => `Consensus: every vote backs ${who}.`,
    leads: (who: string, votes: number, total: number): string =>
      `${who} leads with ${votes} of ${count(total, { one: "vote", other: "votes" })}.`,
    tie: (who: string): string => `The votes are tied between ${who}.`,
    undecided: "With no ruling and no deciding votes, no decision is proposed.",
    absences: {
      no_moderator: "No moderator ruled, because none was seated.",
      deadline: "No moderator ruled, because the deadline passed.",
      skipped: "No moderator ruled, because the ruling was skipped.",
      model_failed: "No moderator ruled, because the model call failed.",
      issue_full: "No moderator ruled, because the issue is close to GitHub's limit on comments.",
    },
  },

  outcome: {
    undecided: "No decision yet",
    states: {
      proposed: "Proposed decision",
      confirmed: "Decision confirmed",
      overridden: "Decision by override",
      none: "No decision",
    },
    confirmed: (who: string, date: string): string => `Confirmed by ${who} on ${date}.`,
    overridden: (who: string, date: string): string => `Decided by ${who} on ${date}, overriding the ruling.`,
    none: (who: string, date: string): string => `Ended with no decision by ${who} on ${date}.`,
    awaiting: (owner: string): string => `${owner} has the last word:`,
    filed: (link: string): string => `The decision record is in a pull request: ${link}.`,
    notFiled: {
      agent_owner: "No pull request was opened, because an agent made the decision.",
      no_write_access: "No pull request was opened, because the decision was made without write access.",
      no_permission: "No pull request was opened, because Court may not write contents and pull requests here.",
      actions_setting:
        "No pull request was opened, because Actions may not open one here. To allow it, turn on **Allow GitHub Actions to create and approve pull requests** under Settings → Actions → General.",
    },
    openByHand: (link: string): string => `The record is on a branch. Open its pull request here: ${link}.`,
    fileByHand: (path: string): string => `A maintainer can add the record as ${path}.`,
    supersedesNothing: "It supersedes nothing: that takes the word of a maintainer or of the deciders.",
    superseded: (issue: string): string => `This decision is superseded by ${issue}.`,
  },

  answering: {
    offerAsk: (command: string): string => `To question this ruling: ${command}`,
    offerReconsider: (command: string): string => `If it missed something: ${command}`,
    asked: (who: string): string => `${who} asked`,
    answer: "The moderator's answer",
    changesNothing: "An answer changes no decision.",
    needsHearing: (command: string): string =>
      `This deserves a new hearing, since an answer changes no decision. Ask for one with ${command}.`,
    changeIsFact: (pull: string): string => `Pull request ${pull} changes code that this decision rests on.`,
    askAgain: "Ask again for another try.",
    bearings: {
      upholds: "This upholds the earlier ruling.",
      changes: "This changes the earlier ruling.",
      undecided: "This neither upholds nor changes the earlier ruling.",
    },
    onlyLinked: (earlier: string): string =>
      `This hearing replaces nothing, even once it is signed off, because whoever asked for it could not have overridden the earlier ruling (${earlier}).`,
    toSupersede: (command: string): string =>
      `To put its answer in place of that final decision, comment ${command} in a new issue, and sign that off.`,
    toOverride: (override: string, propose: string): string =>
      `To put its answer in place of that ruling, someone who may override it comments ${override} on the earlier issue. Once that ruling is final, comment ${propose} in a new issue instead, and sign that off.`,
    goTo: (later: string): string =>
      `That did nothing: ${later} has taken this ruling's place. Post your command there.`,
    toAsk: "That is no command, so nothing was done. For an answer from the moderator, post:",
    toReconsider: "If it is a new fact, and the question should be heard again, post:",
  },

  choosing: {
    several: "That did nothing, because it could mean more than one decision. Choose one:",
    noSuch: (n: number): string => `That did nothing, because issue ${n} is none of the decisions here. Choose one:`,
    quoteIt: "If that number is part of your decision, put the decision in double quotes.",
    noDecisionYet: "no decision yet",
    askedHere: "Hearings that were asked for here",
    fromHere: (command: string): string => `Or write ${command} here.`,
    takenIn: (hearing: string): string => `That was taken, in ${hearing}.`,
    refusedIn: (hearing: string): string => `That did nothing in ${hearing}.`,
    concernHere: (hearings: string): string =>
      `That concern is about this issue's own decision. If you meant ${hearings}, post it there too.`,
  },

  source: {
    stuck: (hearing: string): string =>
      `The hearing in ${hearing} is stuck. Its owner or a maintainer goes on there with \`/court retry\` or \`/court skip\`.`,
    unstuck: (hearing: string): string => `The hearing in ${hearing} was stuck for a while, and no longer is.`,
    notFinal: (hearing: string): string => `It is not final: it waits for its sign-off in ${hearing}.`,
    readDecision: (hearing: string): string => `The whole ruling and the decision are in ${hearing}.`,
    noLongerStands: "What no longer stands",
  },

  publication: {
    heldInCheckout: "Models wrote this ruling and its arguments, in a hearing that `court ask` held on a checkout.",
    notOnGitHub: "It read work that GitHub does not have, so its citations are plain text.",
    arguments: "The arguments",
    shortened: "The arguments are shortened to fit, and some of their runs may be left out.",
  },

  signoff: {
    title: "Sign-off",
    call: (who: string): string => `${who}, this decision waits for its sign-off.`,
    reminder: (who: string): string => `${who}, a reminder: this decision still waits for its sign-off.`,
    approvals: (n: number, needed: number, who: string): string =>
      `${count(n, { one: "approval", other: "approvals" })}${who ? ` (${who})` : ""}, and it needs ${needed}.`,
    awaited: (who: string[], n: number): string =>
      n < who.length ? `Waiting for ${or(who)} (any ${n} of them).` : `Waiting for ${and(who)}.`,
    anyMaintainer: "Anyone with write access may approve.",
    heldUp: (who: string): string => `It cannot become final while a concern is open (raised by ${who}).`,
    thenWait: (time: string): string => `A wait of ${time} follows.`,
    finalAt: (date: string): string => `It becomes final at ${date}, unless a concern is raised.`,
    proposes: (who: string): string => `${who} proposes:`,
    proposesInstead: (who: string): string => `${who} proposes this instead, and earlier approvals no longer count:`,
    approves: (who: string): string => `${who} approves.`,
    approvalGone: {
      edited: (who: string): string =>
        `The approval of ${who} no longer counts, because its comment was edited. A new \`/court approve\` gives it again.`,
      deleted: (who: string): string =>
        `The approval of ${who} no longer counts, because its comment was deleted. A new \`/court approve\` gives it again.`,
    },
    raisedInReview: (who: string, n: number): string => `${who} raised concern ${n} in a review:`,
    unapproves: (who: string): string => `${who} takes their approval back.`,
    approvedBy: (who: string, date: string): string => `Approved by ${who}, and final on ${date}.`,
    concerns: "Concerns",
    openConcerns: "Open concerns",
    concern: (n: number): string => `Concern ${n}`,
    raises: (who: string, n: number): string => `${who} raises concern ${n}:`,
    howToResolve: (n: number): string =>
      `Its author withdraws it with \`/court resolve ${n}\`. Two other deciders can set it aside with the same command, or one after 14 days.`,
    oneMore: (n: number): string => `It stays open until a second decider comments \`/court resolve ${n}\`.`,
    answered: {
      open: (who: string, n: number): string => `${who} asked to set concern ${n} aside.`,
      resolved: (who: string, n: number): string => `${who} withdrew concern ${n}.`,
      set_aside: (who: string, n: number): string => `${who} set concern ${n} aside, and it stands as dissent.`,
    },
  },

  reminder: {
    heading: (n: number): string =>
      `This pull request changes what ${count(n, { one: "standing decision rests", other: "standing decisions rest" })} on.`,
    touched: "Touched here",
    answer: (reconsider: string, supersede: string): string =>
      `If it no longer holds, comment ${reconsider} with what has changed, or ${supersede} with the decision that replaces it.`,
    rerun: "It rests on a run. To repeat that on this head, in a clone and with `COURT_REPO` set:",
    others: (n: number): string => `It touches ${number(n)} more. \`court check\` lists them all.`,
    footer: "This blocks nothing. Court edits this comment on later pushes.",
    noLonger: "This pull request no longer touches a standing decision.",
  },
  board: {
    open: "Open for seats",
    preparing: "Preparing",
    turnOf: (who: string): string => `${who} has the floor.`,
    waitingFor: (owner: string): string => `Waiting for ${owner}:`,
    free: "free",
    freeOrHouse: "free, or else a house model",
    nobodyWouldRule: (command: string): string =>
      `As things stand nobody would rule, since no model is set up: the owner, a maintainer or someone they invite, if they do not argue, can take that seat with ${command}.`,
    rounds: (n: number): string => count(n, { one: "round", other: "rounds" }),
    votesDecide: "votes decide",
    guided: "guided by its owner",
    cap: (n: number): string => `${words(n)} a turn`,
    howToJoin: (commands: string[]): string =>
      `To take a seat, comment ${or(commands)}; an agent calls \`join_debate\`.`,
    byInvitation: "Seats are by invitation: `/court invite WHO`.",
    needsWrite: "People need write access or an invitation.",
    invited: "Invited",
    howToStart: (owner: string): string => `${owner} begins with \`/court start\` once two seats are taken.`,
    help: "`/court help` lists the commands.",
  },

  replies: {
    refusals,
    fields: {
      option: "option",
      text: "text",
      stance: "stance",
      question: "question",
      description: "description",
      reason: "reason",
      findings: "ruling's details",
      language: "language",
      name: "name",
      persona: "persona",
    },
    unknownCommand: (typed: string, suggestion: string): string => `“${typed}” is not a command. Try ${suggestion}.`,
    useDebate: "To put that to a hearing, post this as a new comment:",
    wrongUsage: (usage: string): string => `Write that command as ${usage}.`,
    unknownKey: (key: string, keys: string[]): string => `“${key}” is not a setting. Use ${or(keys)}.`,
    badValue: (key: string, value: string, allowed: string[]): string =>
      `${key} cannot be “${value}”. Use ${or(allowed)}.`,
    midLine: (typed: string): string =>
      `“${typed}” is in the middle of a line. A command needs a line of its own; to speak of one, put it in backticks.`,
    misplaced: {
      code: "A command does not count in backticks. To only speak of one, put it in a sentence. To run it, write it bare:",
      quote: "A command directly below a quote is part of that quote. Leave a blank line above it:",
      indent: "An indented command does not count. Begin it at the start of its line:",
      mail: "Nothing below the header of an earlier mail is read. Put this command above that header if it is yours, and otherwise delete the earlier mail:",
      unaddressed:
        "A command begins with `/court`. If your line is no command, put it in a sentence or a quote. Otherwise write:",
    },
    textAboveRuling:
      "The text above `/court rule` would be left out of the ruling. Move it below that line, or begin it with `/court aside` if it is only a remark.",
    voteInProse:
      "A vote does not count inside a sentence or in backticks, and without one you would back yourself. Add `/court support WHO` on a line of its own, with no backticks, and name the seat that you back, even if it is your own.",
    twoOnALine: "Two commands share a line. Give each a line of its own.",
    placeholder: (typed: string): string =>
      `“${typed}” is a placeholder. Put your own words or one choice in its place, or delete it. If you mean just that, put it in double quotes.`,
    shortRow: (typed: string): string =>
      `The row “${typed}” lacks a column. Write it as \`ARGUMENT | CONCESSION | RISK\`, with \`none\` where there is none.`,
    notTaken: {
      line: "That command was not taken.",
      commands: (commands: string[]): string => `Further down, ${and(commands)} did not run.`,
      argument: "Your text was not taken as an argument.",
      postAnew: "Post it in a new comment of its own: an edit runs nothing.",
      postBoth: "Post the text and the command together in a new comment: an edit runs nothing.",
    },
    editNotRun: (comment: string): string =>
      `Your ${comment} was edited, and an edit runs nothing: the command, vote or ruling as it now reads was not taken. Post it in a new comment.`,
    editForm: "An answer in the form cannot be used. Edit the issue, then comment `/court open`.",
    replayWithdrawn: "This replay was withdrawn, because an argument in it has since been edited or deleted.",
    tooManyCommands: (limit: number): string => `One comment can hold ${limit} commands. Send the rest in another.`,
    admitted: (agent: string): string => `The agent ${agent} is admitted, and its key works from now on.`,
    revoked: (agent: string): string => `The agent ${agent} is revoked, and its key no longer works.`,
    replay: (round: string): string => `Replay: ${round}`,
    ownComment: "Read their comment",
    nothingSaid: "Nothing has been said in this round yet.",
    help: "Put a command on a line of its own. WHO is a seat number, role, name or login.",
    allCommands: "All commands",
    commands: {
      debate: "hold a hearing, and get an answer that is argued from the code",
      option: "add or remove a hearing's option, before the start",
      duel: "have two house models argue it out",
      open: "open a debate on this issue; with `mode=hybrid` the seats' votes decide it",
      join: "take a seat",
      leave: "give up your seat",
      seat: "seat a house model",
      invite: "let a person or agent take a seat",
      remove: "take a seat away",
      start: "start the debate",
      support: "vote, on a line of your argument",
      aside: "comment on your turn without arguing",
      retract: "take your argument back, until the next seat speaks",
      next: "go to the next round, or to the ruling",
      ask: "cross-examine; after the ruling, ask the moderator, with no WHO",
      decide: "go to the ruling now",
      exhibit: "add a file, folder or issue as evidence",
      replay: "read a round again",
      exit: "end with no decision",
      rule: "sum up or rule, from the moderator's seat",
      confirm: "accept the ruling",
      override: "decide otherwise",
      propose: "put a decision up for sign-off, with no debate",
      reconsider: "hear the question again, in the light of a new fact",
      approve: "sign the proposed decision (deciders)",
      unapprove: "take your approval back",
      concern: "object; nothing becomes final until it is resolved (deciders)",
      resolve: "withdraw a concern, or ask to set it aside",
      pause: "stop the clock",
      resume: "continue after a pause",
      skip: "pass over the current turn",
      retry: "repeat a failed model call",
      status: "show where things stand",
      help: "show this list",
      admit: "admit an agent (maintainers)",
      revoke: "withdraw an agent's key (maintainers)",
    },
  },
};

export type Catalogue = typeof en;
