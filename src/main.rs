fn main() -> std::process::ExitCode {
    acress::cli::run()
}
