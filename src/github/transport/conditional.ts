import type { z } from "zod";
import type { Call, Connection } from "./connection.ts";
import { GitHubError } from "./error.ts";

const NOT_MODIFIED = 304;

/** One URL read again and again. It keeps only the ETag, and an unchanged answer costs no quota. */
export class Conditional {
  #etag: string | undefined;

  /** Undefined when nothing has changed since the last read. */
  async read<T>(
    github: Connection,
    schema: z.ZodType<T>,
    call: (headers: Record<string, string>) => Call,
  ): Promise<T | undefined> {
    try {
      const { data, headers } = await github.answer(schema, call(this.#etag ? { "if-none-match": this.#etag } : {}));
      this.#etag = headers.etag;
      return data;
    } catch (error) {
      if (error instanceof GitHubError && error.status === NOT_MODIFIED) return undefined;
      throw error;
    }
  }

  /** The last answer was not acted on, so the next read must bring it again. */
  forget(): void {
    this.#etag = undefined;
  }
}
