// The built program, serving on a free loopback port.

import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

const DEBUG_BUILD = fileURLToPath(new URL("../../../target/debug/plywise", import.meta.url));
export const BINARY = process.env.PLYWISE ?? DEBUG_BUILD;

export async function serve(...flags) {
  const child = spawn(BINARY, ["serve", "--json", "--port", "0", ...flags], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  process.on("exit", () => child.kill());
  for await (const line of createInterface({ input: child.stdout })) {
    return { url: JSON.parse(line).url, stop: () => child.kill() };
  }
  throw new Error("the server did not start");
}
