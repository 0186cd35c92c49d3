import { TestEnvironment } from 'jest-environment-node';
import { enterNewHome } from './home';

/** Gives each test its own home. A test's process.env is a copy, so the real one is replaced too. */
export default class ThrowAwayHome extends TestEnvironment {
  private readonly original = { ...process.env };
  // The file's own home lasts throughout, because Playwright notes the temporary folder as it loads.
  private readonly deleteFileHome = this.enterNewHome();
  private deleteTestHome;

  handleTestEvent({ name }) {
    if (name === 'test_start') this.deleteTestHome = this.enterNewHome();
    if (['test_done', 'test_skip'].includes(name)) this.deleteTestHome();
  }

  async teardown() {
    this.deleteFileHome();
    // Jest's own process goes on using its cache folder and terminal.
    for (const name of Object.keys(process.env)) delete process.env[name];
    Object.assign(process.env, this.original);
    await super.teardown();
  }

  private enterNewHome() {
    return enterNewHome(process.env, this.global.process.env);
  }
}
