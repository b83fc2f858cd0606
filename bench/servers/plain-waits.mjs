// The least that a long poll can keep: the response and a timer. A POST wakes every waiter.
import { createServer } from "node:http";

const parked = new Map();

function wake(response) {
  clearTimeout(parked.get(response));
  if (parked.delete(response)) response.end('{"your_turn":true}');
}

createServer((request, response) => {
  if (request.method === "GET") {
    parked.set(response, setTimeout(wake, 120_000, response));
    response.on("close", () => wake(response));
  } else {
    for (const waiter of parked.keys()) wake(waiter);
    response.end();
  }
}).listen(0, "127.0.0.1");
