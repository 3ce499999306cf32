.PHONY: build demo test lint setup

# Leaves target/release/daucus.
build: setup
	cargo build --release --locked

demo: build
	target/release/daucus demo

test: setup
	scripts/setup-tests.sh
	cargo test --locked

lint: setup
	cargo fmt --all --check
	cargo clippy --locked --all-targets -- -D warnings
	scripts/check-client-crate.sh
	scripts/setup-npm.sh rpc/typescript
	cd rpc/typescript && npm run --silent check

setup:
	@scripts/setup.sh
