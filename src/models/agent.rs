//! The HTTP client that downloads and models' servers start from. Knows nothing of what is sent.

use ureq::config::ConfigBuilder;
use ureq::http::Uri;
use ureq::tls::{RootCerts, TlsConfig};
use ureq::typestate::AgentScope;
use ureq::{Agent, Proxy};

pub fn is_loopback(url: &str) -> bool {
    url.parse::<Uri>().is_ok_and(|uri| matches!(uri.host(), Some("localhost" | "127.0.0.1" | "[::1]")))
}

/// Trusts the system's certificates and heeds its proxy.
pub fn agent_for(url: &str) -> ConfigBuilder<AgentScope> {
    // A proxy's loopback is not this machine's.
    let local = is_loopback(url);
    Agent::config_builder()
        .proxy(Proxy::try_from_env().filter(|_| !local))
        .tls_config(TlsConfig::builder().root_certs(RootCerts::PlatformVerifier).build())
        .user_agent(concat!("docoracle/", env!("CARGO_PKG_VERSION")))
}
