// Firefox and WebKitGTK behind one small interface. Playwright drives only its own builds of them.

import { execFileSync } from "node:child_process";
import puppeteer from "puppeteer-core";
import { By, Capabilities, WebDriver } from "selenium-webdriver";
import { Executor, HttpClient } from "selenium-webdriver/http/index.js";
import { DriverService } from "selenium-webdriver/remote/index.js";
import { findFreePort } from "selenium-webdriver/net/portprober.js";

const STARTING_MS = 180_000;
const pathOf = (program) => String(execFileSync("which", [program])).trim();

export async function firefox(preferences = {}) {
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath: pathOf("firefox-esr"),
    extraPrefsFirefox: preferences,
    timeout: STARTING_MS,
  });
  const [page] = await browser.pages();
  page.setDefaultTimeout(STARTING_MS);
  return {
    goto: (url) => page.goto(url),
    reload: () => page.reload(),
    run: (script, ...values) => page.evaluate(script, ...values),
    click: (selector) => page.click(selector),
    upload: async (selector, path) => (await page.$(selector)).uploadFile(path),
    close: () => browser.close(),
  };
}

export async function webkit() {
  const port = await findFreePort();
  // There is no GPU to draw with.
  const environment = { ...process.env, WEBKIT_DISABLE_COMPOSITING_MODE: "1" };
  const service = new DriverService(pathOf("WebKitWebDriver"), { port, args: [`--port=${port}`], env: environment, loopback: true });
  const driver = WebDriver.createSession(new Executor(new HttpClient(await service.start(STARTING_MS))), new Capabilities(), () => service.kill());
  await driver.manage().setTimeouts({ script: STARTING_MS });
  const find = (selector) => driver.findElement(By.css(selector));
  return {
    goto: (url) => driver.get(url),
    reload: () => driver.navigate().refresh(),
    run: (script, ...values) => driver.executeScript(script, ...values),
    click: (selector) => find(selector).click(),
    upload: (selector, path) => find(selector).sendKeys(path),
    close: () => driver.quit(),
  };
}
