#pragma once

#include <memory>

#include <openssl/types.h>

#include "notify/bytes.hpp"

namespace pasch::notify {

/// Whether these are the 65 bytes of an uncompressed point on the curve P-256.
bool is_public_key(ByteView bytes);

/// A key pair on the curve P-256.
class KeyPair {
public:
    /// `secret` is the private key: 32 bytes, which count modulo the curve's order.
    explicit KeyPair(ByteView secret);

    static KeyPair random();

    /// Uncompressed.
    const Bytes& public_key() const { return public_key_; }

    /// The shared secret of ECDH. Throws unless `is_public_key(peer)`.
    Bytes agree_with(ByteView peer) const;

    /// ECDSA over SHA-256, as the 64 bytes of r and s.
    Bytes sign(ByteView message) const;

private:
    Bytes public_key_;
    std::shared_ptr<EVP_PKEY> key_;
};

}  // namespace pasch::notify
