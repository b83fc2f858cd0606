import { z } from "zod";

type Status = 400 | 401 | 403 | 404 | 405 | 409 | 410 | 413 | 422;
type Detail = { code: string; field?: string; message?: string };

/** A request that GitHub would turn down, with the status it would give. */
export class Refusal extends Error {
  readonly status: Status;
  readonly details: Detail[] | undefined;

  constructor(status: Status, message: string, details?: Detail[]) {
    super(message);
    this.status = status;
    this.details = details;
  }
}

export function found<T>(value: T | undefined): T {
  if (value === undefined) throw new Refusal(404, "Not Found");
  return value;
}

export function invalid(...details: Detail[]): Refusal {
  return new Refusal(422, "Validation Failed", details);
}

export function validate<T>(schema: z.ZodType<T>, input: unknown): T {
  const result = schema.safeParse(input);
  if (result.success) return result.data;
  throw invalid(
    ...result.error.issues.map(({ path, message }) => ({ code: "invalid", field: path.join("."), message })),
  );
}

/** Text of at most `max` code points. */
export function text(max: number): z.ZodString {
  return z
    .string()
    .refine((value) => value.length <= max || [...value].length <= max, `is too long (maximum is ${max} characters)`);
}

export function filledText(max: number): z.ZodString {
  return text(max).regex(/\S/, "cannot be blank");
}
