import { TestEnvironment } from 'jest-environment-node';
import { enterNewHome } from './home';

/** Gives each test its own home. A test's process.env is a copy, so the real one is replaced too. */
export default class ThrowAwayHome extends TestEnvironment {
  private readonly original = { ...process.env };
  private deleteHome = enterNewHome(process.env, this.global.process.env);

  handleTestEvent({ name }) {
    if (name !== 'test_start') return;
    this.deleteHome();
    this.deleteHome = enterNewHome(process.env, this.global.process.env);
  }

  async teardown() {
    this.deleteHome();
    // Jest's own process goes on using its cache folder and terminal.
    for (const name of Object.keys(process.env)) delete process.env[name];
    Object.assign(process.env, this.original);
    await super.teardown();
  }
}
