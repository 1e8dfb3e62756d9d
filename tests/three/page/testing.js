// Runs tests in the page, and posts each result. A test also fails on a warning.
const tests = [];
const cleanups = [];
const warnings = [];
/** three says so, and does without, where a browser lacks these. */
const LACKS = /^THREE\..*(EXT_clip_control|WEBGL_multi_draw)/;

export function test(title, body) {
  tests.push({ title, body });
}

/** Runs when the test ends, last first. One that returns text gives the picture of a failure. */
export function afterwards(step) {
  cleanups.push(step);
}

export function check(condition, message) {
  if (!condition) {
    throw new Error(message);
  }
}

export function near(found, expected, tolerance = 0) {
  const wanted = [expected].flat();
  const isNear = wanted.every((value, index) => Math.abs([found].flat()[index] - value) <= tolerance);
  check(isNear, `${found} is not within ${tolerance} of ${expected}`);
}

export async function refuses(action, pattern) {
  const error = await (async () => action())().then(
    () => new Error("nothing was thrown"),
    (thrown) => thrown,
  );
  check(pattern.test(error.message), `"${error.message}" does not match ${pattern}`);
}

export function nextTask() {
  return new Promise((resolve) => setTimeout(resolve, 10));
}

/** Steps until `answer` gives something. The GPU's answers come only between tasks. */
export async function until(step, answer) {
  for (let i = 0; i < 500; i++) {
    step();
    if (answer()) {
      return answer();
    }
    await nextTask();
  }
  throw new Error("the answer never came");
}

async function runOne({ title, body }) {
  const errors = [];
  let picture;
  const attempt = async (step) => {
    try {
      return await step();
    } catch (error) {
      errors.push(`${error}\n${error.stack}`);
    }
  };
  await attempt(body);
  for (const step of cleanups.splice(0).reverse()) {
    const left = await attempt(step);
    picture ??= typeof left === "string" ? left : undefined;
  }
  const error =
    [...errors, ...warnings.splice(0).filter((warning) => !LACKS.test(warning))].join("\n").trim() || undefined;
  return { title, error, picture: error && picture };
}

export async function runTests(files) {
  const post = (report) => fetch("/", { method: "POST", body: JSON.stringify(report) });
  const only = new RegExp(new URLSearchParams(location.search).get("only"));
  console.warn = console.error = (...words) => warnings.push(words.join(" "));
  try {
    for (const file of files) {
      await import(`./${file}.js`);
    }
    for (const each of tests.filter(({ title }) => only.test(title))) {
      const start = performance.now();
      await post({ ...(await runOne(each)), seconds: (performance.now() - start) / 1000 });
    }
    await post({ isEnd: true });
  } catch (error) {
    await post({ isEnd: true, error: `${error}\n${error.stack}` });
  }
}
