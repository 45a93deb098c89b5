const REPEAT_MS = 500;

/** Passes on what the terminal and other processes send, which a program in a group of its own would miss. */
export function forwardSignals(program) {
  for (const name of ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"]) {
    let last = 0;
    process.on(name, () => {
      // One Ctrl-C can arrive twice: from the terminal, and from npm.
      if (Date.now() - last < REPEAT_MS) return;
      last = Date.now();
      program.signal(name);
    });
  }
  for (const name of ["SIGCONT", "SIGWINCH"]) process.on(name, () => program.signal(name));
  process.on("SIGTSTP", async () => {
    await program.signal("SIGSTOP");
    process.kill(process.pid, "SIGSTOP");
  });
}
