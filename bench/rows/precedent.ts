import { AccountReader } from "../../src/api/account/reader.ts";
import { digits, type Row, times } from "../row.ts";
import { longestPause, serveFiles, timed } from "./lookups.ts";

const RECORDS = 2_000;

export const precedent: Row = async () => {
  const { counter, connect, stop } = await serveFiles(RECORDS, "records");
  const { precedents } = new AccountReader(connect(), { id: 1, login: "maintainer" }, console).context;
  const open = (index: number) =>
    precedents.relatedTo({
      question: `Drop widget${index}x?`,
      description: "",
      settings: { decisionsPath: "adr" },
    } as never);

  let cold = 0;
  const pause = await longestPause(async () => (cold = await timed(() => open(0))));
  const { requests } = counter;
  const warm = await timed(() => open(1));
  let found = 0;
  for (const index of times(RECORDS / 20, (step) => step * 20)) {
    if ((await open(index))[0]?.title === `Adopt widget${index}x`) found += 1;
  }
  stop();
  return [
    {
      measure: `requests for a first debate's precedent among ${digits(RECORDS)} records`,
      court: String(requests),
      baseline: `${digits(RECORDS)}: one for each file`,
      target: { text: "at most 10", met: requests <= 10 },
    },
    { measure: "records found, of every twentieth", court: String(found), target: { text: "100", met: found === 100 } },
    { measure: "time for the first debate, and for the next", court: `${digits(cold)} ms, ${digits(warm)} ms` },
    { measure: "longest pause meanwhile", court: `${digits(pause)} ms` },
  ];
};
