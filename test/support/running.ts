/** The ids of the runs that a request's results name, in order. */
export const runIds = ({ results }) => [...results.join("\n").matchAll(/^run:(\w+) on /gm)].map(([, id]) => id);

/** A mock model's `reply`. The first advocate makes these steps of look-ups in its opening, and then argues. */
export function running(steps, argue = (ids) => `I ran it: ${ids.map((id) => `run:${id}`).join(", ")}.`) {
  return (request, usual) => {
    const { kind, results, user, system } = request;
    if (kind !== "turn" || !/, seat 1 /.test(user) || !user.includes("This is round 1")) return usual;
    if (!system.includes('"run"')) return usual;
    return steps[results.length] ? { lookups: steps[results.length] } : { ...usual, argument: argue(runIds(request)) };
  };
}
