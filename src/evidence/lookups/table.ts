import { blame } from "./blame.ts";
import { diff } from "./diff.ts";
import { issues } from "./issues.ts";
import { list } from "./list.ts";
import { log } from "./log.ts";
import type { Lookup } from "./lookup.ts";
import { read } from "./read.ts";
import { run } from "./run.ts";
import { search } from "./search.ts";
import { show } from "./show.ts";

/** Every look-up, in the order that a prompt gives them. A request is the first that it fits. */
export const LOOKUP_TABLE: readonly Lookup[] = [search, read, list, diff, log, blame, show, issues, run];
