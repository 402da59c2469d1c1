// A stand-in for the Hugging Face hub. It serves this computer's cache, which pytest has filled.

import { createHash } from "node:crypto";
import { once } from "node:events";
import { createReadStream, existsSync, statSync } from "node:fs";
import { createServer } from "node:http";
import { homedir } from "node:os";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";

const CACHE = join(process.env.HF_HOME ?? join(homedir(), ".cache/huggingface"), "hub");
const FILE = /^\/([\w-]+)\/([\w-]+)\/resolve\/(\w+)\/(\w+\.\w+)$/;
const BYTES_BEFORE_PAUSE = 200e6;

export const hasEncoders = () => existsSync(join(CACHE, "models--google-bert--bert-base-chinese"));

/** A large file stops part of the way until `resume` is called. `downloads` lists what was sent. */
export async function startHub(test) {
  const { promise: resumed, resolve: resume } = Promise.withResolvers();
  const downloads = [];

  async function* content(path) {
    let sent = 0;
    for await (const piece of createReadStream(path, { highWaterMark: 1 << 20 })) {
      yield piece;
      sent += piece.length;
      if (sent > BYTES_BEFORE_PAUSE) await resumed;
    }
  }

  const server = createServer((request, response) => {
    const [, owner, model, commit, name] = FILE.exec(request.url) ?? [];
    const path = name && join(CACHE, `models--${owner}--${model}`, "snapshots", commit, name);
    if (!path || !existsSync(path)) return response.writeHead(404).end();
    response.writeHead(200, {
      "Content-Length": statSync(path).size,
      ETag: createHash("sha256").update(request.url).digest("hex"),
      "X-Repo-Commit": commit,
    });
    if (request.method === "HEAD") return response.end();
    // A client that tires of the pause asks for the rest, which is not a second download.
    if (!request.headers.range) downloads.push(request.url);
    pipeline(content(path), response).catch(() => response.destroy());
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  test.after(() => server.close().closeAllConnections());
  return { address: `http://127.0.0.1:${server.address().port}`, downloads, resume };
}
