import { z } from "zod";

export type JsonSchema = z.core.JSONSchema.JSONSchema;
export type ObjectSchema = { type: "object"; properties: Record<string, JsonSchema>; required?: string[] };

/**
 * JSON Schema that every host takes: no `$schema`, and no `additionalProperties: false`, which would make a client
 * with a cached list reject a field added later.
 */
export function jsonSchemaOf(schema: z.ZodObject): ObjectSchema {
  const json = z.toJSONSchema(schema, {
    io: "input",
    override: ({ jsonSchema }) => {
      delete jsonSchema.additionalProperties;
      if (jsonSchema.minimum === Number.MIN_SAFE_INTEGER) delete jsonSchema.minimum;
      if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
    },
  });
  return { type: "object", properties: propertiesOf(json), ...(json.required && { required: json.required }) };
}

function kindOf({ type, enum: values, items }: JsonSchema): JsonSchema {
  return { type, ...(values && { enum: values }), ...(items && { items: kindOf(itemsOf({ items })) }) };
}

/** Each field's name and type, with no prose and nothing of what a nested object holds. */
export function outlineOf(schema: ObjectSchema): ObjectSchema {
  const fields = Object.entries(schema.properties).map(([name, field]) => [name, kindOf(field)]);
  return { ...schema, properties: Object.fromEntries(fields) };
}

/** Leaves out the optional objects and lists, of which an outline would give only the names. */
export function withoutOptionalParts(schema: ObjectSchema): ObjectSchema {
  const fields = Object.entries(schema.properties).filter(
    ([name, { type }]) => schema.required?.includes(name) || (type !== "object" && type !== "array"),
  );
  return { ...schema, properties: Object.fromEntries(fields) };
}

export function propertiesOf(schema: JsonSchema): Record<string, JsonSchema> {
  const entries = Object.entries(schema.properties ?? {});
  return Object.fromEntries(entries.flatMap(([name, field]) => (typeof field === "object" ? [[name, field]] : [])));
}

export function itemsOf({ items }: JsonSchema): JsonSchema {
  return typeof items === "object" && !Array.isArray(items) ? items : {};
}

/** The values a field takes, in words. */
export function describeType(schema: JsonSchema): string {
  const { type, minimum, maximum, maxLength, maxItems } = schema;
  if (schema.enum) return `one of ${schema.enum.join(", ")}`;
  if (type === "boolean") return "true or false";
  if (type === "string") return maxLength ? `a string of at most ${maxLength} characters` : "a string";
  if (type === "object") return `an object with ${Object.keys(propertiesOf(schema)).join(", ")}`;
  if (type === "array")
    return `a list${maxItems ? ` of at most ${maxItems}` : ""}, each ${describeType(itemsOf(schema))}`;
  const from = minimum === undefined ? "" : ` from ${minimum}`;
  return `${type === "integer" ? "a whole number" : "a number"}${from}${maximum === undefined ? "" : ` to ${maximum}`}`;
}
