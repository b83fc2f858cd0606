// Loaded with --import. Writes the process's peak resident memory, in kilobytes, to the file that PEAK_FILE names.
import { writeFileSync } from "node:fs";
import { peakKilobytes } from "./peak.mjs";

process.on("exit", () => writeFileSync(process.env.PEAK_FILE, String(peakKilobytes())));
