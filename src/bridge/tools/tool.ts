import { z } from "zod";
import { Failure } from "../../api/failures.ts";
import type { Access, Call, Passes } from "../call.ts";
import { keyIn } from "../sent-key.ts";
import { isBlank, isObject, parseInput, type ToolInput } from "./input.ts";
import { jsonSchemaOf, type ObjectSchema } from "./json-schema.ts";

export interface Route {
  method: "GET" | "POST" | "DELETE";
  /** Below `/api`. */
  path: string;
  /** The argument that `{id}` in the path stands for: `debate_id` unless given. */
  id?: string;
  /** 200 unless given. */
  status?: 201 | 204;
  /** Arguments that have another name in the query string. */
  renamed?: Record<string, string>;
}

export function idArgumentOf({ id = "debate_id" }: Route): string {
  return id;
}

interface About<Level extends Access = Access> {
  name: string;
  title: string;
  description: string;
  access: Level;
  /** It only reads, unless given. `irreversible` can end a debate or take a seat away. */
  writes?: "additive" | "irreversible";
  route?: Route;
}

export interface Tool extends About {
  inputSchema: ObjectSchema;
  outputSchema: ObjectSchema;
  invoke(args: unknown, call: Call): Promise<Record<string, unknown>>;
}

interface Definition<Level extends Access, Input extends z.ZodObject, Output extends z.ZodObject> extends About<Level> {
  input: Input;
  output: Output;
  run(input: z.output<Input>, pass: Passes[Level], call: Call): Promise<z.output<Output>>;
}

const ApiKey = z.string().optional().describe("Your key, if not the connection's.");

function keyFrom(apiKey: unknown): string | undefined {
  if (isBlank(apiKey) || apiKey === 0) return undefined;
  if (typeof apiKey === "string") return keyIn(apiKey);
  throw new Failure("invalid", "api_key must be a string: the key that register_agent gave you.");
}

export function inputFrom(given: unknown): ToolInput {
  const args = given ?? {};
  if (isObject(args)) return args;
  throw new Failure("invalid", 'The arguments must be a JSON object, such as {"name": "value"}.');
}

export function defineTool<Level extends Access, Input extends z.ZodObject, Output extends z.ZodObject>({
  input,
  output,
  run,
  ...about
}: Definition<Level, Input, Output>): Tool {
  const ownInput = jsonSchemaOf(input);
  return {
    ...about,
    inputSchema: about.access === "anyone" ? ownInput : jsonSchemaOf(input.extend({ api_key: ApiKey })),
    outputSchema: jsonSchemaOf(output),
    async invoke(given, call) {
      const { api_key, ...args } = inputFrom(given);
      const pass = await call.gate[about.access](keyFrom(api_key));
      return run(parseInput(args, input, ownInput), pass, call);
    },
  };
}
