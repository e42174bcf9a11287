// The worker. Its first message is the packed module, and each later one is a question.

import { answer, load, type Question, type Reply } from "./runtime";

async function reply(message: string | Question): Promise<Reply> {
  try {
    return { answer: typeof message === "string" ? await load(message) : answer(message) };
  } catch (error) {
    return { failure: error instanceof Error ? error.message : String(error) };
  }
}

onmessage = async ({ data }: MessageEvent<string | Question>) => postMessage(await reply(data));
