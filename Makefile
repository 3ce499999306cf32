.PHONY: build demo test lint prove fuzz bench dist setup

# Leaves target/release/daucus.
build: setup
	cargo build --release --locked

# The quick build, which the tests share.
demo: setup
	cargo run --locked -- demo

test: setup
	scripts/setup-tests.sh
	cargo test --locked

lint: setup
	cargo fmt --all --check
	cargo clippy --locked --all-targets --features daucus-fuzz/libfuzzer -- -D warnings
	for bug in tests/bugs/*.patch; do git apply --check "$$bug" || exit 1; done
	scripts/check-client-crate.sh
	scripts/check-shared-build.sh
	scripts/setup-npm.sh rpc/typescript
	scripts/setup-npm.sh testnet/baseline
	scripts/setup-npm.sh gateway/web
	cd rpc/typescript && npm run --silent check
	cd gateway/web && npm run --silent check
	cd testnet/baseline && npm run --silent check

# Checks the model's proofs, and holds the runtime to the model.
prove: setup
	scripts/prove.sh

fuzz: setup
	scripts/fuzz.sh

# Daucus beside a registry contract on an EVM, and then its other workloads.
bench: build
	scripts/setup-npm.sh testnet/baseline
	scripts/bench.sh

# Leaves an archive in target/dist, whose binary needs no RocksDB where it runs.
dist: setup
	scripts/dist.sh

setup:
	@scripts/setup.sh
