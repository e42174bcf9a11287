//! The `rulec` command.

fn main() -> std::process::ExitCode {
    rulec::run_command_line()
}
