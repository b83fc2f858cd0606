// Loaded into a measured process. It reports the port, answers with what the process has used, and ends with its parent.
import { subscribe } from "node:diagnostics_channel";
import { Server } from "node:http";
import { peakKilobytes } from "./peak.mjs";

let requests = 0;
subscribe("http.server.request.start", () => {
  requests += 1;
});

const { listen } = Server.prototype;
Server.prototype.listen = function (...args) {
  return listen.apply(this, args).once("listening", () => process.send(this.address().port));
};

process.on("message", (asked) => {
  const { userCPUTime, systemCPUTime } = process.resourceUsage();
  if (asked === "gc") globalThis.gc();
  const cpuMs = (userCPUTime + systemCPUTime) / 1000;
  process.send({ cpuMs, requests, heap: process.memoryUsage().heapUsed, peakRss: peakKilobytes() * 1024 });
});
process.on("disconnect", () => process.exit());
