import { createInterface } from "node:readline";

console.log("ready");
for await (const line of createInterface({ input: process.stdin })) {
  const { legal } = JSON.parse(line);
  console.log(legal.findLast((move) => move.startsWith("buy")) ?? legal[0]);
}
