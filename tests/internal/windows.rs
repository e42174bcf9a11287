//! What only Windows does, as far as it is text that any machine can test. The addresses are RFC 8089's forms.

use crate::language::project::file_system::without_verbatim_prefix;

#[test]
fn a_real_path_loses_its_verbatim_prefix() {
    for (real, shown) in [
        (r"\\?\C:\games\rules\a.rules", Some(r"C:\games\rules\a.rules")),
        (r"\\?\UNC\server\share\a.ron", Some(r"\\server\share\a.ron")),
        (r"\\?\Volume{1}\a.ron", None),
        (r"C:\games", None),
        ("/home/ann", None),
    ] {
        assert_eq!(without_verbatim_prefix(real).as_deref(), shown);
    }
}

#[cfg(feature = "cli")]
#[test]
fn escapes_go_only_to_a_console_that_has_taken_them() {
    use crate::fronts::cli::progress::obeys_escapes;

    assert!(obeys_escapes(None, Some(true)));
    assert!(!obeys_escapes(None, Some(false)));
    assert!(obeys_escapes(Some("xterm".as_ref()), Some(false)), "Git Bash");
    assert!(obeys_escapes(None, None), "Unix");
    assert!(!obeys_escapes(Some("dumb".as_ref()), None));
}

#[cfg(feature = "lsp")]
#[test]
fn paths_and_addresses_convert_both_ways() {
    use crate::fronts::lsp::protocol::uri::System::{Unix, Windows};
    use crate::fronts::lsp::protocol::uri::{address_on, path_on};

    for (system, path, address) in [
        (Windows, r"C:\Users\Zoë\my game\a.rules", "file:///C:/Users/Zo%C3%AB/my%20game/a.rules"),
        (Windows, r"\\server\share\a.ron", "file://server/share/a.ron"),
        (Windows, r"\\wsl$\Debian\a.ron", "file://wsl%24/Debian/a.ron"),
        (Unix, "/home/ann/a #1.ron", "file:///home/ann/a%20%231.ron"),
        (Unix, r"/c:/a\b", "file:///c:/a%5Cb"),
    ] {
        assert_eq!(address_on(system, path).unwrap().as_str(), address);
        assert_eq!(path_on(system, &address.parse().unwrap()).unwrap(), path);
    }
    for address in ["file:///c%3A/game/a.ron", "file://localhost/c:/game/a.ron", "file:/c:/game/a.ron"] {
        assert_eq!(path_on(Windows, &address.parse().unwrap()).unwrap(), r"c:\game\a.ron");
    }
    assert_eq!(path_on(Windows, &"untitled:Untitled-1".parse().unwrap()), None);
}
