// SPDX-License-Identifier: Apache-2.0
// The baseline that Daucus is measured against: a credit registry as an EVM contract.
pragma solidity ^0.8.24;

contract Registry {
    struct Submission {
        bytes32 id;
        uint64 weight;
        uint16 material;
        uint32 generator;
        uint32 hauler;
        uint32 processor;
        uint32 recycler;
        bytes32 document;
    }

    /// Packs into two storage slots.
    struct Batch {
        uint64 weight;
        uint16 material;
        uint32 generator;
        uint32 hauler;
        uint32 processor;
        uint32 recycler;
        bytes32 document;
    }

    struct Certificate {
        bytes32 batch;
        uint64 amount;
    }

    address public immutable operator = msg.sender;
    uint256 public certificateCount;
    mapping(bytes32 id => Batch) public batches;
    mapping(uint256 number => Certificate) public certificates;
    mapping(address vault => mapping(uint256 certificate => uint256)) public balanceOf;
    mapping(address vault => uint256) public totalOf;

    event Recorded(bytes32 indexed batch, uint64 weight, uint16 material, bytes32 document);
    event Certified(uint256 indexed certificate, bytes32 indexed batch, uint64 amount);
    event Credited(address indexed vault, uint256 indexed certificate, uint64 amount);

    error NotOperator();
    error NoWeight(bytes32 batch);
    error AlreadyRecorded(bytes32 batch);

    /// Records and certifies each batch, and credits `vault` with its weight.
    function issue(address vault, Submission[] calldata submissions) external {
        if (msg.sender != operator) revert NotOperator();
        uint256 number = certificateCount;
        uint256 total;

        for (uint256 i; i < submissions.length; ++i) {
            Submission calldata s = submissions[i];
            // A recorded batch always has a weight, so the weight marks its id as used.
            if (s.weight == 0) revert NoWeight(s.id);
            if (batches[s.id].weight != 0) revert AlreadyRecorded(s.id);

            batches[s.id] =
                Batch(s.weight, s.material, s.generator, s.hauler, s.processor, s.recycler, s.document);
            emit Recorded(s.id, s.weight, s.material, s.document);

            certificates[++number] = Certificate(s.id, s.weight);
            emit Certified(number, s.id, s.weight);

            balanceOf[vault][number] = s.weight;
            total += s.weight;
            emit Credited(vault, number, s.weight);
        }

        certificateCount = number;
        totalOf[vault] += total;
    }
}
