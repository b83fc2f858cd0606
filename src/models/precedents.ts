import type { Precedent } from "../debate/evidence.ts";
import { type Standing, standingOf } from "../debate/precedent.ts";

export interface DossierPrecedent {
  /** Where a model picks among them. */
  number?: number;
  title: string;
  decision: string;
  reasons?: string;
  state: string;
  date?: string;
  note?: string;
  replaced_by?: string;
}

const NOTES: Record<Standing, string> = {
  accepted: "",
  superseded: "No longer stands: a later decision has replaced it.",
  partly_superseded: "Stands only in part.",
  deprecated: "No longer stands.",
  rejected: "Does not stand: the team turned it down.",
  on_hold: "Does not stand: it is on hold.",
  proposed: "Does not stand: it was only proposed.",
};
const UNKNOWN = "May not stand: see its state.";
const CHALLENGED = "This debate's decision would supersede it.";

export function forModels(precedents: Precedent[], rewrite: (text: string) => string): DossierPrecedent[] {
  return precedents.map(({ title, decision, reasons, state, date, successor, challenged }) => {
    const standing = standingOf(state);
    const replacedBy = successor && precedents.find(({ url }) => url === successor)?.title;
    return {
      title: rewrite(title),
      decision: rewrite(decision),
      reasons: reasons && rewrite(reasons),
      // Of an overridden debate, `decision` is the override, which stands.
      state: state === "overridden" ? "confirmed" : rewrite(state),
      date: date?.slice(0, 10),
      note: `${standing ? NOTES[standing] : UNKNOWN} ${challenged ? CHALLENGED : ""}`.trim() || undefined,
      replaced_by: replacedBy && rewrite(replacedBy),
    };
  });
}
