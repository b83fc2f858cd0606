// What Court uses of the AI SDK. Importing the whole package on demand would keep the bundler from leaving out the rest.
export { simulateStreamingMiddleware, streamText, wrapLanguageModel } from "ai";
