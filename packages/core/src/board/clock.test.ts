import { expect, test } from "vitest";
import { describeBoards, GRACE, TTL } from "../../../../testing/boards.ts";

const DAY = 86_400_000;

describeBoards((newBoard) => {
  test("when the clock is set back, locks neither end early nor last longer", async () => {
    const { agent, pass, holders } = newBoard();
    const [ann, bob] = [agent("ann"), agent("bob")];
    await Promise.all([ann.lock("a.ts"), bob.lock("b.ts")]);
    await bob.ask("goodbye", { connection: bob.caller.connection });
    pass(-DAY);
    expect(await holders()).toEqual({ "a.ts": "ann", "b.ts": "bob" });
    pass(GRACE);
    expect(await holders()).toEqual({ "a.ts": "ann" });
    pass(TTL);
    expect(await holders()).toEqual({});
  });

  test("after a night's sleep an agent is told of its locks, keeps its job, and gets its files back", async () => {
    const { agent, pass, holders } = newBoard();
    const [ann, bob] = [agent("ann"), agent("bob")];
    const jobId = await ann.post("job", { files: ["a.ts"], claim: true });
    await bob.ask("touch");
    pass(DAY / 3);
    await bob.ask("touch");
    expect(await ann.news()).toContain("You lost your lock on a.ts");
    expect((await bob.ask("claimJob", { jobId })).status).toBe("ALREADY_CLAIMED");
    expect((await ann.ask("claimJob", { jobId })).status).toBe("CLAIMED");
    expect(await holders()).toEqual({ "a.ts": "ann" });
  });
});
