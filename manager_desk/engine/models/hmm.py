"""A hidden Markov model of first or second order, over discrete symbols.

A second-order chain runs as a first-order one over histories: pairs (state before, state), numbered
before × N + state, where before = N at a sequence's first step. Emissions stay tied to the state alone:

    P(states, symbols) = 1/N × a(q1, q2) × Π a(q[t−2], q[t−1], q[t]) × Π b(q[t], o[t])

Every state is equally likely at the start. Sequences are run side by side.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

SMALLEST_UNSCALED = 1e-140  # a forward weight times a backward one of this size still fits a float


class Counts(NamedTuple):
    moves: np.ndarray  # histories × next state
    emissions: np.ndarray  # states × symbols


def count(labels: Sequence[np.ndarray], sequences: Sequence[np.ndarray], symbols: int, order: int) -> Counts:
    """How often each move and each emission was seen.

    A sequence's labels are steps × states: a weight in the column of the state seen, or a row of noughts.
    """
    states = labels[0].shape[1]
    pairs = np.zeros((states, states))
    triples = np.zeros((states, states, states))
    emissions = np.zeros((symbols, states))
    for seen, sequence in zip(labels, sequences, strict=True):
        pairs += seen[:-1].T @ seen[1:]
        triples += np.einsum("ti,tj,tk->ijk", seen[:-2], seen[1:-1], seen[2:])
        np.add.at(emissions, sequence, seen)
    return Counts(pairs if order == 1 else np.vstack([*triples, pairs]), emissions.T)


@dataclass(frozen=True)
class HiddenMarkov:
    moves: np.ndarray  # histories × next state: N rows in first order, (N + 1) × N in second
    emissions: np.ndarray  # states × symbols

    @classmethod
    def from_counts(cls, counts: Counts) -> "HiddenMarkov":
        """With Laplace smoothing: p = (count + 1) / (total + number of outcomes)."""
        return cls(*(_normalised(table + 1) for table in counts))

    @property
    def states(self) -> int:
        return len(self.emissions)

    @property
    def start(self) -> np.ndarray:
        """The chance of each history at the first step."""
        return (np.arange(len(self.moves)) >= len(self.moves) - self.states) / self.states

    @cached_property
    def transitions(self) -> np.ndarray:
        """The chance of each history after each history."""
        square = np.zeros((len(self.moves), len(self.moves)))
        np.put_along_axis(square, self._successors, self.moves, axis=1)
        return square

    def by_state(self, histories: np.ndarray) -> np.ndarray:
        """Chances of histories, on the last axis, as chances of the present state."""
        return histories @ np.eye(self.states)[self._state_of]

    def observe(self, expected: np.ndarray, symbols: np.ndarray) -> np.ndarray:
        """The chances of the histories, a row for each symbol, once that symbol has been seen."""
        return _normalised(expected * self._likelihoods[symbols])

    def filter(self, sequence: np.ndarray) -> np.ndarray:
        """Steps × histories: the chances at each step, given the symbols up to it and no later ones."""
        return _normalised(
            _sweep(self.start, self._likelihoods[sequence[:, None, None]], self.transitions)[:, 0, 0]
        )

    def viterbi(self, sequence: np.ndarray) -> np.ndarray:
        """The likeliest path of states, with hindsight."""
        with np.errstate(divide="ignore"):
            transitions, likelihoods, start = map(
                np.log, (self.transitions, self._likelihoods[sequence], self.start)
            )
        best = start + likelihoods[0]
        came_from = []
        for likelihood in likelihoods[1:]:
            routes = best[:, None] + transitions
            came_from.append(routes.argmax(axis=0))
            best = routes.max(axis=0) + likelihood
        path = [best.argmax()]
        for sources in reversed(came_from):
            path.append(sources[path[-1]])
        return self._state_of[path[::-1]]

    def baum_welch(self, sequences: Sequence[np.ndarray], anchor: Counts, rounds: int) -> "HiddenMarkov":
        """The model refined on unlabelled sequences. The counts in `anchor` keep each state to its meaning.

        No round lowers log P(sequences) + Σ (anchor + 1) × log p, summed over both tables.
        """
        model = self
        symbols = _side_by_side(sequences)
        for _ in range(rounds):
            moves, emissions = model._expected_counts(symbols)
            model = self.from_counts(Counts(moves + anchor.moves, emissions + anchor.emissions))
        return model

    def _expected_counts(self, symbols: np.ndarray) -> Counts:
        size = len(self.moves)
        kinds = self.emissions.shape[1]
        forward, backward = self._forward_backward(symbols)
        before = forward[:-1].reshape(-1, size)
        joint = np.empty(forward.shape)
        joint[0] = self.start
        np.matmul(before, self.transitions, out=joint[1:].reshape(-1, size))
        backward = backward * ((symbols >= 0) / np.vecdot(joint, backward))[..., None]
        joint *= backward
        flow = before.T @ backward[1:].reshape(-1, size)
        occupied = self.by_state(joint.reshape(-1, size)).T
        emitted = np.array([np.bincount(symbols.ravel() + 1, state, kinds + 1)[1:] for state in occupied])
        return Counts(self.moves * np.take_along_axis(flow, self._successors, axis=1), emitted)

    def _forward_backward(self, symbols: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """α, and β × likelihood, as steps × sequences × histories. Each step has an arbitrary factor."""
        size = len(self.moves)
        blocks = np.zeros((2 * size, 2 * size))
        blocks[:size, :size] = self.transitions
        blocks[size:, size:] = self.transitions.T
        likelihoods = self._likelihoods[np.stack([symbols, symbols[::-1]], axis=-1)]
        swept = _sweep(np.array([self.start, np.ones(size)]), likelihoods, blocks)
        return swept[:, :, 0], swept[::-1, :, 1]

    @cached_property
    def _state_of(self) -> np.ndarray:
        return np.arange(len(self.moves)) % self.states

    @cached_property
    def _successors(self) -> np.ndarray:
        remembered = self._state_of * self.states * (len(self.moves) > self.states)
        return remembered[:, None] + np.arange(self.states)

    @cached_property
    def _likelihoods(self) -> np.ndarray:
        """Symbols × histories, with a last row of ones for the −1 that pads a short sequence."""
        return np.vstack([self.emissions.T[:, self._state_of], np.ones(len(self.moves))])


def _sweep(first: np.ndarray, weights: np.ndarray, transitions: np.ndarray) -> np.ndarray:
    """A forward or backward pass, in place: v[t] = (v[t−1] @ transitions) × likelihood[t], up to a factor.

    `weights` is steps × sequences × passes × histories. Several passes share one loop, whose cost is all in
    its calls, if `transitions` has a block for each.
    """
    rows = weights.reshape(*weights.shape[:2], -1)
    expected = np.tile(first.ravel(), (rows.shape[1], 1))
    safe_steps = int(np.log(SMALLEST_UNSCALED) / np.log(np.clip(weights.min(), SMALLEST_UNSCALED, 0.5)))
    for start in range(0, len(rows), safe_steps):
        for row in rows[start : start + safe_steps]:
            row *= expected
            row.dot(transitions, expected)
        expected = _normalised(expected.reshape(weights.shape[1:])).reshape(expected.shape)
    return weights


def _normalised(weights: np.ndarray) -> np.ndarray:
    return weights / weights.sum(axis=-1, keepdims=True)


def _side_by_side(sequences: Sequence[np.ndarray]) -> np.ndarray:
    symbols = np.full((max(map(len, sequences)), len(sequences)), -1)
    for column, sequence in zip(symbols.T, sequences, strict=True):
        column[: len(sequence)] = sequence
    return symbols
