//! The real download code, against a server on loopback.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::{fs, thread};

use rbfnet_ingest::{Downloads, FetchError, Source, sha256};

/// Answers one request with `response`, then closes. The source expects the body `a,b`.
fn serve(response: &'static str) -> Source {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}/sets/data.csv", listener.local_addr().unwrap());
    thread::spawn(move || {
        let (mut stream, _) = listener.accept().unwrap();
        BufReader::new(&stream).lines().find(|line| line.as_ref().unwrap().is_empty());
        stream.write_all(response.as_bytes()).unwrap();
    });
    Source::Remote { url, sha256: sha256(b"a,b") }
}

fn downloads(folder: &tempfile::TempDir) -> Downloads {
    Downloads { folder: folder.path().join("downloads"), mirror: None, offline: false }
}

#[test]
fn a_download_is_kept_for_use_offline_and_checked_again() {
    let folder = tempfile::tempdir().unwrap();
    let (source, online) =
        (serve("HTTP/1.1 200 OK\r\nContent-Length: 3\r\n\r\na,b"), downloads(&folder));
    let offline = Downloads { offline: true, ..online.clone() };
    assert!(matches!(source.fetch(&offline), Err(FetchError::Unavailable(_))));
    assert_eq!(source.fetch(&online).unwrap(), b"a,b");
    assert_eq!(source.fetch(&offline).unwrap(), b"a,b");
    fs::write(online.folder.join(sha256(b"a,b")), "a,").unwrap();
    assert!(matches!(source.fetch(&offline), Err(FetchError::Unavailable(_))));
}

#[test]
fn wrong_bytes_are_a_fault_and_missing_or_cut_ones_are_unavailable() {
    let folder = tempfile::tempdir().unwrap();
    let fetch = |response| serve(response).fetch(&downloads(&folder)).unwrap_err();
    let wrong = fetch("HTTP/1.1 200 OK\r\nContent-Length: 3\r\n\r\na;b");
    assert!(
        matches!(wrong, FetchError::Bad(_))
            && wrong.to_string().contains("data.csv: its SHA-256 is")
    );
    assert!(matches!(
        fetch("HTTP/1.1 404 Not Found\r\nContent-Length: 0\r\n\r\n"),
        FetchError::Unavailable(_)
    ));
    assert!(matches!(
        fetch("HTTP/1.1 200 OK\r\nContent-Length: 3\r\n\r\na,"),
        FetchError::Unavailable(_)
    ));
    assert!(!folder.path().join("downloads").exists());
}

#[test]
fn a_mirror_stands_in_for_the_network() {
    let folder = tempfile::tempdir().unwrap();
    let source = serve("HTTP/1.1 500 Not To Be Asked\r\n\r\n");
    let copy = folder.path().join(source.name().trim_start_matches("http://"));
    let mirrored = Downloads { mirror: Some(folder.path().into()), ..downloads(&folder) };
    assert!(source.fetch(&mirrored).unwrap_err().to_string().starts_with("not in the mirror"));
    fs::create_dir_all(copy.parent().unwrap()).unwrap();
    fs::write(copy, "a,b").unwrap();
    assert_eq!(source.fetch(&mirrored).unwrap(), b"a,b");
}
