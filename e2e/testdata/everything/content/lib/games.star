def take(amounts):
    return lambda n: [n - k for k in amounts if k <= n]
