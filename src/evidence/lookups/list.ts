import { z } from "zod";
import { defineLookup, Text } from "./lookup.ts";
import { readPath } from "./read.ts";

export const list = defineLookup({
  key: "list",
  schema: z.object({ list: Text.trim() }),
  example: '{"list": "src"}',
  usage: '{"list": "FOLDER"}',
  help: '"list": a folder, or "" for the root.',
  needs: ["revision"],
  progress: (request) => `lists ${request.list || "the root"}`,
  start:
    ({ revision }) =>
    (request) =>
      readPath(revision, request.list),
});
