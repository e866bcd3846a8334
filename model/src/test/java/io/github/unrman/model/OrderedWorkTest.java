package io.github.unrman.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(60)
class OrderedWorkTest {
    @ParameterizedTest
    @ValueSource(ints = {1, 2, 7})
    void productsComeInOrderAndFewWait(int threads) {
        int budget = 4;
        AtomicInteger waiting = new AtomicInteger();
        List<Integer> taken = new ArrayList<>();
        OrderedWork.Worker<Integer> worker = (task, outlet) -> {
            for (int i = 0; i < 50; i++) {
                waiting.incrementAndGet();
                outlet.put(task * 50 + i);
            }
        };
        new OrderedWork<Integer>(40, budget, product -> 1).run(threads, () -> worker, product -> {
            assertThat(waiting.decrementAndGet()).isLessThanOrEqualTo(budget + threads + 1);
            taken.add(product);
        });
        assertThat(taken).isEqualTo(IntStream.range(0, 2000).boxed().toList());
    }

    @Test
    void theEarliestTasksFailureWinsThoughItComesLast() {
        CountDownLatch laterFailed = new CountDownLatch(1);
        OrderedWork.Worker<Integer> worker = (task, outlet) -> {
            if (task == 1) {
                laterFailed.countDown();
            }
            while (laterFailed.getCount() > 0) {
                Thread.onSpinWait();
            }
            throw new IllegalStateException("task " + task);
        };
        assertThatThrownBy(() -> new OrderedWork<Integer>(9, 1, product -> 1).run(2, () -> worker, product -> {}))
                .hasMessage("task 0");
    }

    @Test
    void aFailingTakerStopsAndClosesEveryWorker() {
        AtomicInteger closed = new AtomicInteger();
        OrderedWork.Worker<Integer> endless = new OrderedWork.Worker<>() {
            @Override
            public void run(int task, OrderedWork.Outlet<Integer> outlet) {
                while (true) {
                    outlet.put(task);
                }
            }

            @Override
            public void close() {
                closed.incrementAndGet();
            }
        };
        assertThatThrownBy(() -> new OrderedWork<Integer>(9, 1, product -> 1).run(3, () -> endless, product -> {
                    throw new IllegalStateException("disk full");
                }))
                .hasMessage("disk full");
        assertThat(closed).hasValue(3);
    }
}
