# range 1 100, attempts None
import random

answer = random.randint(1, 100)
low, high = 1, 100
while True:
    text = input(f"请输入{low}到{high}的数字：")
    if not text.isdigit() or not low <= int(text) <= high:
        print("输入无效")
        continue
    n = int(text)
    if n == answer:
        print("猜对了")
        break
    if n > answer:
        print("太大了")
        high = n - 1
    else:
        print("太小了")
        low = n + 1
