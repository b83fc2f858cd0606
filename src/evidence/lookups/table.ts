import { list } from "./list.ts";
import type { Lookup } from "./lookup.ts";
import { read } from "./read.ts";
import { search } from "./search.ts";

/** Every look-up, in the order that a prompt gives them. A request is the first that it fits. */
export const LOOKUP_TABLE: readonly Lookup[] = [search, read, list];
