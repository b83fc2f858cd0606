import { html } from "hono/html";
import { allowsWriting, beginAct, scopeFor } from "../model/access.ts";
import { type Person, toGuest } from "../model/accounts.ts";
import type { Act, Hub, Scope } from "../model/hub.ts";
import { Refusal } from "../model/refusal.ts";
import { login as loginSchema } from "../options.ts";
import type { Draft, Html } from "./parts.ts";

export function actingAs(hub: Hub, { as, login, writes }: Draft): Html {
  const options = [...hub.people.values()].map(
    ({ account, permission }) =>
      html`<option value="${account.login}" ${account.login === as && "selected"}>${account.login} (${permission})</option>`,
  );
  return html`<div class="acting" id="acting">
  <label>Act as <select name="as">${options}<option value="" ${as === "" && "selected"}>someone new…</option></select></label>
  <span class="newcomer">
    <input name="login" value="${login}" aria-label="Login" placeholder="Login" autocapitalize="none">
    <label><input type="checkbox" name="writes" ${writes && "checked"}> Write access</label>
  </span>
</div>`;
}

/** Does `work` as the person that the form names. Someone new is kept only if it succeeds. */
export function actAs<Result>({ hub, repo }: Scope, draft: Draft, work: (act: Act) => Result): Result {
  const person = draft.as === "" ? newcomer(hub, draft) : hub.people.get(draft.as.toLowerCase());
  if (!person) throw new Refusal(401, `There is no user "${draft.as}". Choose one from the list.`);
  const key = person.account.login.toLowerCase();
  const isNew = !hub.people.has(key);
  // The webhooks of the work already say what access its author has.
  hub.people.set(key, person);
  try {
    return work(beginAct(scopeFor(hub, person, repo.fullName), person));
  } catch (error) {
    if (isNew) hub.people.delete(key);
    throw error;
  }
}

function newcomer(hub: Hub, { login: typed, writes }: Draft): Person {
  const login = loginSchema.safeParse(typed.replace(/^@/, "")).data;
  if (!login) throw new Refusal(422, "Give the new person a login of up to 39 letters, digits and hyphens.");
  const known = hub.people.get(login.toLowerCase());
  if (!known) return toGuest(login, writes ? "write" : "read");
  // Court remembers a person's access for a while, so a change would not hold at once.
  if (allowsWriting(known.permission) === writes) return known;
  throw new Refusal(
    422,
    `${known.account.login} exists, with ${known.permission} access. Choose them from the list, or give another login.`,
  );
}
