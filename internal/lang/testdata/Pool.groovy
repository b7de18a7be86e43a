package net

/** Keeps connections open. */
class Pool extends Base implements Closeable {
    static final int MAX_SIZE = 10
    def free = make(
        size(2))

    Pool(int size) {
        if (size) { grow(size) }
    }

    @Deprecated
    private List<String> redial(String host,
                                int attempts = 3) {
        println "to ${host.collect { '}' }}"
    }

    def "it redials"() {
        expect: true
    }
}

def backoff(n) { n * 2 }

pipeline {
    stages {
        stage('Build') {
            sh('make')
        }
    }
}

tasks.register('drain') {
}
