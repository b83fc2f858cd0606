import { beforeEach } from "vitest";
import { forgetGitHubTime } from "./clock.ts";

beforeEach(forgetGitHubTime);
