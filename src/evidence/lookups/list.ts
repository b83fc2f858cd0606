import { z } from "zod";
import { inCodeOrPackage, PACKAGE_HELP } from "./in-package.ts";
import { defineLookup, Text } from "./lookup.ts";
import { readPath } from "./read.ts";

export const list = defineLookup({
  key: "list",
  schema: z.object({ list: Text.trim() }),
  example: '{"list": "src"}',
  usage: '{"list": "FOLDER"}',
  help: ({ packages }) => `"list": a folder, or "" for the root.${packages ? PACKAGE_HELP : ""}`,
  needs: ["revision"],
  progress: (request) => `lists ${request.list || "the root"}`,
  start: (around) => (request) => inCodeOrPackage(around, request.list, readPath),
});
