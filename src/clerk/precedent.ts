import type { FoundDecision } from "../debate/evidence.ts";
import type { Clerk } from "./clerk.ts";

export function searchDecisions(clerk: Clerk, query: string): Promise<FoundDecision[]> {
  return clerk.precedents.search(query);
}
