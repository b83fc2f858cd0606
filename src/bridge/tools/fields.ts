import { z } from "zod";
import { roleNamed } from "../../debate/state/seats.ts";
import { cleanLine, cleanText } from "../../text/clean.ts";

// The rules check lengths, in code points, so these only advertise the limit: zod would count UTF-16 units.

export function text(maxLength?: number): z.ZodString {
  return z.string().overwrite(cleanText).meta({ maxLength });
}

export function line(maxLength?: number): z.ZodString {
  return z.string().overwrite(cleanLine).meta({ maxLength });
}

/** Names a debate or a seat, which models also give by number. */
export const Reference = z.preprocess((value) => (typeof value === "number" ? String(value) : value), line());

export const DebateId = Reference.describe("Its issue number or URL.");

export const AfterSeq = z.int().min(0).optional().describe("Only messages with a higher seq.");

export const TurnId = line(100)
  .optional()
  .describe("The turn_id from wait_for_turn. With it, repeating the call never posts twice.");

export const RoleName = z.enum(["proponent", "opponent", "moderator", "arbitrator"]).transform(roleNamed);
