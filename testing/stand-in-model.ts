import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { onTestFinished } from "vitest";

/** A vector that counts a text's words, with each of `synonyms`' keys counted as its value. */
export function wordVector(text, synonyms = {}, width = 256) {
  const vector = new Array(width).fill(0);
  for (const word of text.toLowerCase().match(/[a-z]+/g) ?? ["none"]) {
    const meaning = Object.hasOwn(synonyms, word) ? synonyms[word] : word;
    vector[[...meaning].reduce((hash, letter) => (hash * 31 + letter.charCodeAt(0)) % width, 7)]++;
  }
  return vector;
}

/**
 * An OpenAI-compatible server on loopback. Set `embed(text, model)` and `chat(input, instructions)` to script it, or
 * `intercept(response, body)` to answer a request yourself, returning true. `requests` is all that it was sent.
 */
export async function standInModel(script = {}) {
  const model = { requests: [], embed: (text) => wordVector(text), chat: () => "Nothing.", ...script };
  const server = createServer(async (request, response) => {
    const body = await json(request);
    model.requests.push({ path: request.url, headers: request.headers, body });
    if (await model.intercept?.(response, body)) return;
    const reply = body.messages
      ? { choices: [{ message: { content: await model.chat(body.messages[1].content, body.messages[0].content) } }] }
      : { data: body.input.map((text, index) => ({ index, embedding: model.embed(text, body.model) })) };
    response.setHeader("content-type", "application/json").end(JSON.stringify({ ...reply, usage: model.usage }));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  const url = `http://127.0.0.1:${server.address().port}/v1`;
  return Object.assign(model, {
    url,
    embeddingEnv: { AXIS_EMBEDDING_URL: url, AXIS_EMBEDDING_MODEL: "words" },
    chatEnv: { AXIS_CHAT_URL: url, AXIS_CHAT_MODEL: "parrot" },
  });
}
