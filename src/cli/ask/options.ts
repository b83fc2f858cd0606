import type { PlaceOptions } from "./place.ts";
import type { SubjectOptions } from "./subject.ts";

export interface AskOptions extends SubjectOptions, PlaceOptions {
  about?: string;
  retry?: string | true;
  option?: string[];
  context?: string;
  json?: boolean;
  record?: boolean;
}
