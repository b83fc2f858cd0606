import { setFlagsFromString } from "node:v8";
import { openCheckout } from "../../checkout/checkout.ts";
import type { AskOptions } from "../ask/options.ts";

// This file imports little, so that git is at work while the rest of Court loads.

export async function runAsk(question: string, options: AskOptions): Promise<void> {
  // V8 lets garbage grow to four times what is in use, and a search of a large repository makes that much in seconds.
  setFlagsFromString("--heap-growing-percent=25");
  const [checkout, { takeSubject }] = await Promise.all([openCheckout(process.cwd()), import("../ask/subject.ts")]);
  const loading = import("../ask/hear.ts");
  const { about, retry } = options;
  if (about !== undefined) return (await loading).runAbout(checkout, about, question, options);
  if (retry !== undefined) return (await loading).runRetry(checkout, retry, question, options);
  const taking = takeSubject(checkout, question, options);
  // Its failure is thrown later, where it is awaited.
  taking.catch(() => {});
  return (await loading).runHearing(checkout, question, taking, options);
}
