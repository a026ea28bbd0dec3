/** Names each skipped test, ends with one plain count, and fails on a skip when AXIS_TEST_NO_SKIP is set. */
export default class Summary {
  onTestRunEnd(modules) {
    const tests = modules.flatMap((module) => [...module.children.allTests()]);
    const inState = (state) => tests.filter((test) => test.result().state === state);
    const skipped = inState("skipped");
    for (const test of skipped) console.log(`skipped: ${test.fullName} ${test.result().note ?? ""}`);
    console.log(`${inState("passed").length} passed, ${inState("failed").length} failed, ${skipped.length} skipped`);
    if (skipped.length > 0 && process.env.AXIS_TEST_NO_SKIP) process.exitCode = 1;
  }
}
