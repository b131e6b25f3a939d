#pragma once

#include <array>
#include <functional>
#include <optional>
#include <utility>

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/ssl/stream.hpp>

#include "clients/cli/net/dialer.hpp"
#include "clients/cli/net/link.hpp"

namespace pasch::cli {

/// TCP with or without TLS, as one type with plain callbacks, so that Beast and TLS are each compiled once.
/// A callback has to keep the stream alive.
class Stream {
public:
    using executor_type = asio::io_context::executor_type;

    Stream(asio::io_context& context, Server server, std::string ca_file)
        : server_(std::move(server)),
          ca_file_(std::move(ca_file)),
          resolver_(context),
          socket_(context),
          dialer_(socket_) {}

    /// `done` gets the reason for a failure, or an empty string. After `close` it may not be called.
    void connect(const std::function<void(const std::string&)>& done) {
        if (const std::string problem = server_.is_secure ? prepare_tls() : ""; !problem.empty()) {
            asio::post(get_executor(), [done, problem] { done(problem); });
            return;
        }
        const auto connected = [this, done](NetError error) {
            if (!error) std::ignore = socket_.set_option(Tcp::no_delay(true), error);
            if (error || !tls_) {
                done(error ? error.message() : "");
                return;
            }
            tls_->async_handshake(asio::ssl::stream_base::client,
                                  [this, done](NetError failure) { done(failure ? explain_handshake(failure) : ""); });
        };
        const auto resolved = [this, done, connected](NetError error, const Tcp::resolver::results_type& endpoints) {
            if (error || is_closed_) {
                done(error ? error.message() : "closed");
                return;
            }
            dialer_.dial(endpoints, connected);
        };
        resolver_.async_resolve(server_.host, server_.port, resolved);
    }

    void close() {
        is_closed_ = true;
        dialer_.stop();
        NetError ignored;
        std::ignore = socket_.close(ignored);
    }

    /// Why a read or a write failed. In TLS 1.3, a server may refuse a client after the handshake seemed to succeed.
    std::string explain(NetError error) const {
        const int reason = tls_reason(error);
        return is_alert(reason) ? explain_alert(reason - SSL_AD_REASON_OFFSET) : error.message();
    }

    executor_type get_executor() { return socket_.get_executor(); }

    template <typename Buffers, typename Handler>
    void async_read_some(const Buffers& buffers, Handler&& handler) {
        has_begun_reading_ = true;
        const auto buffer = first_of<asio::mutable_buffer>(buffers);
        Transferred done(std::forward<Handler>(handler));
        tls_ ? tls_->async_read_some(buffer, std::move(done)) : socket_.async_read_some(buffer, std::move(done));
    }

    template <typename Buffers, typename Handler>
    void async_write_some(const Buffers& buffers, Handler&& handler) {
        const auto buffer = first_of<asio::const_buffer>(buffers);
        Transferred done(std::forward<Handler>(handler));
        if (tls_ && !has_begun_reading_) done = preferring_alert(std::move(done));
        tls_ ? tls_->async_write_some(buffer, std::move(done)) : socket_.async_write_some(buffer, std::move(done));
    }

private:
    using Tcp = asio::ip::tcp;
    using Socket = Dialer::Socket;
    using Transferred = std::move_only_function<void(NetError, std::size_t)>;

    template <typename Buffer, typename Buffers>
    static Buffer first_of(const Buffers& buffers) {
        for (auto at = asio::buffer_sequence_begin(buffers); at != asio::buffer_sequence_end(buffers); ++at) {
            if (const Buffer buffer = *at; buffer.size() > 0) return buffer;
        }
        return {};
    }

    /// OpenSSL's default paths are the system's store, or `SSL_CERT_FILE` and `SSL_CERT_DIR`.
    std::string prepare_tls() {
        asio::ssl::context trust(asio::ssl::context::tls_client);
        NetError error;
        std::ignore =
            ca_file_.empty() ? trust.set_default_verify_paths(error) : trust.load_verify_file(ca_file_, error);
        if (error) return "no certificates could be read from " + (ca_file_.empty() ? "the system" : ca_file_);
        tls_.emplace(socket_, trust);
        tls_->set_verify_mode(asio::ssl::verify_peer);

        SSL* const ssl = tls_->native_handle();
        const char* const host = server_.host.c_str();
        SSL_set_cert_cb(ssl, note_certificate_request, this);
        SSL_set_min_proto_version(ssl, TLS1_2_VERSION);
        if (X509_VERIFY_PARAM_set1_ip_asc(SSL_get0_param(ssl), host) == 1) return {};
        const bool is_named = SSL_set1_host(ssl, host) == 1 && SSL_set_tlsext_host_name(ssl, host) == 1;
        return is_named ? "" : "no certificate can have that name";
    }

    static int note_certificate_request(SSL*, void* stream) {
        static_cast<Stream*>(stream)->was_asked_for_certificate_ = true;
        return 1;
    }

    /// OpenSSL's `SSL_R_` code, or 0 for an error from elsewhere.
    static int tls_reason(NetError error) {
        if (error.category() != asio::error::get_ssl_category()) return 0;
        return ERR_GET_REASON(static_cast<unsigned>(error.value()));
    }

    static bool is_alert(int reason) { return reason >= SSL_AD_REASON_OFFSET && reason < SSL_AD_REASON_OFFSET + 256; }

    /// A server that sends an alert and hangs up breaks our write, while the cause is still waiting to be read.
    Transferred preferring_alert(Transferred done) {
        return [this, done = std::move(done)](NetError error, std::size_t size) mutable {
            if (!error) {
                done(error, size);
                return;
            }
            async_read_some(asio::buffer(discarded_),
                            [error, size, done = std::move(done)](NetError cause, std::size_t) mutable {
                                done(is_alert(tls_reason(cause)) ? cause : error, size);
                            });
        };
    }

    std::string explain_handshake(NetError error) {
        if (const auto verdict = SSL_get_verify_result(tls_->native_handle()); verdict != X509_V_OK) {
            return std::string("its certificate is not trusted: ") + X509_verify_cert_error_string(verdict);
        }
        const int reason = tls_reason(error);
        if (is_alert(reason)) return explain(error);
        if (reason == SSL_R_UNSUPPORTED_PROTOCOL) return explain_alert(SSL_AD_PROTOCOL_VERSION);
        // These two mean that the bytes are no TLS record.
        if (reason == SSL_R_WRONG_VERSION_NUMBER || reason == SSL_R_PACKET_LENGTH_TOO_LONG) {
            return "it does not speak TLS; is it http://?";
        }
        const bool has_hung_up = error == asio::error::eof || error == asio::error::connection_reset ||
                                 error == asio::ssl::error::stream_truncated;
        return has_hung_up ? "it closed the connection during the TLS handshake"
                           : "the TLS handshake failed: " + error.message();
    }

    std::string explain_alert(int alert) const {
        // Before TLS 1.3, a missing certificate had no alert of its own.
        const bool may_mean_certificate = alert == SSL_AD_HANDSHAKE_FAILURE || alert == SSL_AD_BAD_CERTIFICATE;
        if (alert == SSL_AD_CERTIFICATE_REQUIRED || (may_mean_certificate && was_asked_for_certificate_)) {
            return "it requires a client certificate, which pasch-cli cannot send";
        }
        if (alert == SSL_AD_UNRECOGNIZED_NAME) return "it does not know the server name " + server_.host;
        if (alert == SSL_AD_PROTOCOL_VERSION) return "it shares no TLS version with pasch-cli, which needs 1.2 or 1.3";
        return "it sent TLS alert " + std::to_string(alert) + " (" + SSL_alert_desc_string_long(alert) + ")";
    }

    Server server_;
    std::string ca_file_;
    asio::ip::basic_resolver<Tcp, executor_type> resolver_;
    Socket socket_;
    Dialer dialer_;
    std::optional<asio::ssl::stream<Socket&>> tls_;
    std::array<char, 1> discarded_{};
    bool was_asked_for_certificate_ = false;
    bool has_begun_reading_ = false;
    bool is_closed_ = false;
};

}  // namespace pasch::cli
