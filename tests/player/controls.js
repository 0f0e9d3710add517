// The controls, on eight queens.

import assert from "node:assert/strict";
import { test } from "node:test";
import { example, file, open, page, press, shown } from "./browser.js";

example("queens", "8", "--tree", file("eight.html"));

test("every button has a key that does the same", async () => {
  const start = { hash: "#step=1500" };
  const moves = {
    first: "Home",
    previous: "p",
    back: "ArrowLeft",
    forward: "ArrowRight",
    skip: "s",
    next: "n",
    last: "End",
  };
  const steps = new Set([1500]);
  await open("eight", start);
  for (const [button, key] of Object.entries(moves)) {
    const reset = () =>
      page.evaluate(
        (hash) =>
          new Promise((done) => {
            addEventListener("hashchange", done, { once: true });
            location.hash = hash;
          }),
        start.hash,
      );
    await page.click(`#${button}`);
    const clicked = await shown();
    await reset();
    assert.deepEqual(await press(key), clicked, button);
    await reset();
    steps.add(clicked.step);
  }
  assert.equal(steps.size, 7, "the next step is also the end of this subtree");
  const titles = await page.locator("button[id]").evaluateAll((buttons) => buttons.map(({ title }) => title));
  assert.deepEqual(
    titles.filter((title) => !/\(.+\)$/.test(title)),
    [],
  );
});

test("a new address wins over a write of the old step", async () => {
  await open("eight", { hash: "#step=5" });
  await page.evaluate(
    () =>
      new Promise((done) => {
        addEventListener("hashchange", done, { once: true });
        location.hash = "#step=700";
        dispatchEvent(new Event("click"));
      }),
  );
  assert.equal((await shown()).step, 700);
});

test("a skipped subtree folds, shows its size and solutions, and can be clicked", async () => {
  await open("eight");
  const { headline, detail, path } = await press("ArrowRight", "s");
  assert.deepEqual([headline, path], ["No choice is left: take back a8", ["start"]]);
  assert.equal(detail, "That subtree has 227 nodes and 4 solutions. Next comes b8.");
  assert.deepEqual(await page.locator(".folded text").allTextContents(), ["227", "a8", "4"]);
  await page.click(".folded");
  assert.equal((await shown()).step, 1);
  await page.locator(".waiting", { hasText: "h8" }).click();
  assert.deepEqual((await shown()).path, ["start", "h8"]);
  assert.equal((await press("[")).current, "g8");
});

test("a step back shows the picture that has its move, and says so", async () => {
  await open("eight");
  const { picture } = await press("ArrowRight");
  assert.ok(await page.isHidden("#caption"));
  assert.equal((await press("s")).picture, picture);
  assert.equal(await page.innerText("#caption"), "taking back a8");
});

test("the URL keeps the step", async () => {
  await open("eight");
  const before = await press("n", "n", "ArrowRight");
  assert.equal(await page.evaluate(() => location.hash), `#step=${before.step}`);
  await page.reload();
  assert.deepEqual(await shown(), before);
  for (const [hash, step] of [
    ["#step=99999", 4113],
    ["#step=-4", 0],
    ["#step=x", 0],
    ["#step=2.5", 2],
  ]) {
    assert.equal((await open("eight", { hash })).step, step);
  }
});

test("it plays to the end at the chosen speed, and pauses", async () => {
  await open("eight");
  await press("Space");
  await page.waitForFunction(() => document.querySelector("#slider").value > 1);
  await press("Space");
  assert.equal(await page.locator("#play.playing").count(), 0);
  await press(..."+".repeat(9), "-");
  assert.equal(await page.textContent("#speed"), "1,000/s");
  await press("+", "Space");
  await page.waitForFunction(() => !document.querySelector("#play.playing"));
  assert.equal((await shown()).headline, "The search is over: 92 solutions");
});

test("the timeline can be dragged", async () => {
  await open("eight");
  const { x, y, width } = await page.locator("#timeline").boundingBox();
  await page.mouse.move(x + 1, y + 9);
  await page.mouse.down();
  await page.mouse.move(x + width / 4, y + 9);
  const { step } = await shown();
  await page.mouse.up();
  assert.equal(await page.evaluate(() => location.hash), `#step=${step}`);
  assert.ok(Math.abs(step - 4113 / 4) < 10, `step ${step}`);
  assert.equal((await press("ArrowRight")).step, step + 1);
});

test("it follows the system's theme until it is switched, and lists its keys", async () => {
  const paper = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  await open("eight");
  const light = await paper();
  await page.emulateMedia({ colorScheme: "dark" });
  assert.notEqual(await paper(), light);
  await press("t", "?");
  assert.equal(await paper(), light);
  assert.ok(await page.locator("#help").isVisible());
  await page.emulateMedia({ colorScheme: "light" });
});
