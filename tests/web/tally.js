// A reporter for node:test that ends with the line "N passed, N failed".
export default async function* tally(events) {
  const counts = { "test:pass": 0, "test:fail": 0 };
  for await (const { type, data } of events) {
    if (type === "test:pass") {
      yield `ok      ${data.name}\n`;
    } else if (type === "test:fail") {
      const { error } = data.details;
      yield `${error.cause?.stack ?? error.stack}\nFAILED  ${data.name}\n`;
    } else if (type === "test:stderr") {
      yield data.message;
    }
    counts[type]++;
  }
  yield `${counts["test:pass"]} passed, ${counts["test:fail"]} failed\n`;
}
