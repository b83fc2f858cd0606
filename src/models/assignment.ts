import type { ReadExhibit } from "../debate/evidence.ts";
import type { Debate, Member } from "../debate/state/debate.ts";
import type { Caller } from "./transport/caller.ts";

/** What a house seat works with. */
export interface Assignment {
  debate: Debate;
  exhibits: ReadExhibit[];
  member: Member;
  model: string;
  caller: Caller;
}
